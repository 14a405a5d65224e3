// The built-in components that the demo uses. The compiler knows a component by its class `<Name>Attribute`.

declare interface LineOptions {
  space?: string | number;
}

declare const Column: (options?: LineOptions) => ColumnAttribute;
declare class ColumnAttribute extends CommonMethod<ColumnAttribute> {
  alignItems(value: HorizontalAlign): ColumnAttribute;
  justifyContent(value: FlexAlign): ColumnAttribute;
}

declare const Row: (options?: LineOptions) => RowAttribute;
declare class RowAttribute extends CommonMethod<RowAttribute> {
  alignItems(value: VerticalAlign): RowAttribute;
  justifyContent(value: FlexAlign): RowAttribute;
}

declare const Stack: (options?: { alignContent?: Alignment }) => StackAttribute;
declare class StackAttribute extends CommonMethod<StackAttribute> {}

declare const Blank: () => BlankAttribute;
declare class BlankAttribute extends CommonMethod<BlankAttribute> {}

declare const Divider: () => DividerAttribute;
declare class DividerAttribute extends CommonMethod<DividerAttribute> {
  color(value: ResourceColor): DividerAttribute;
}

declare const Progress: (options: { value: number; total: number; type: ProgressType }) => ProgressAttribute;
declare class ProgressAttribute extends CommonMethod<ProgressAttribute> {
  color(value: ResourceColor): ProgressAttribute;
  style(value: { strokeWidth: Length }): ProgressAttribute;
}

declare const LoadingProgress: () => LoadingProgressAttribute;
declare class LoadingProgressAttribute extends CommonMethod<LoadingProgressAttribute> {
  color(value: ResourceColor): LoadingProgressAttribute;
}

declare class FontMethod<T> extends CommonMethod<T> {
  fontSize(value: Length): T;
  fontColor(value: ResourceColor): T;
  fontWeight(value: FontWeight): T;
  fontStyle(value: FontStyle): T;
  fontFamily(value: string): T;
  lineHeight(value: Length): T;
  decoration(value: { type: TextDecorationType; color?: ResourceColor }): T;
}

declare const Text: (content?: ResourceStr) => TextAttribute;
declare class TextAttribute extends FontMethod<TextAttribute> {
  textAlign(value: TextAlign): TextAttribute;
  maxLines(value: number): TextAttribute;
  textOverflow(value: { overflow: TextOverflow }): TextAttribute;
  copyOption(value: CopyOptions): TextAttribute;
}

declare const Span: (content: ResourceStr) => SpanAttribute;
declare class SpanAttribute extends FontMethod<SpanAttribute> {
  textBackgroundStyle(value: { color: ResourceColor; radius: number }): SpanAttribute;
}

declare const Button: {
  (options?: { type?: ButtonType }): ButtonAttribute;
  (label: ResourceStr, options?: { type?: ButtonType }): ButtonAttribute;
};
declare class ButtonAttribute extends CommonMethod<ButtonAttribute> {
  fontSize(value: Length): ButtonAttribute;
  fontColor(value: ResourceColor): ButtonAttribute;
  fontWeight(value: FontWeight): ButtonAttribute;
}

declare class FieldMethod<T> extends FontMethod<T> {
  placeholderColor(value: ResourceColor): T;
  caretColor(value: ResourceColor): T;
  onChange(callback: (value: string) => void): T;
}

declare const TextInput: (options?: { text?: string; placeholder?: ResourceStr }) => TextInputAttribute;
declare class TextInputAttribute extends FieldMethod<TextInputAttribute> {
  type(value: InputType): TextInputAttribute;
  onSubmit(callback: () => void): TextInputAttribute;
}

declare const TextArea: (options?: { text?: string; placeholder?: ResourceStr }) => TextAreaAttribute;
declare class TextAreaAttribute extends FieldMethod<TextAreaAttribute> {}

declare const Toggle: (options: { type: ToggleType; isOn: boolean }) => ToggleAttribute;
declare class ToggleAttribute extends CommonMethod<ToggleAttribute> {
  selectedColor(value: ResourceColor): ToggleAttribute;
  onChange(callback: (isOn: boolean) => void): ToggleAttribute;
}

declare const Image: (source: ResourceStr) => ImageAttribute;
declare class ImageAttribute extends CommonMethod<ImageAttribute> {
  objectFit(value: ImageFit): ImageAttribute;
  fillColor(value: ResourceColor): ImageAttribute;
  draggable(value: boolean): ImageAttribute;
  onError(callback: () => void): ImageAttribute;
}

// The SDK gives the controllers' commands no return type, which the ArkTS linter minds in an arrow function.
declare class VideoController {
  start();
  pause();
  setCurrentTime(seconds: number, mode: SeekMode);
}

declare interface PreparedInfo {
  duration: number;
}

declare interface PlaybackInfo {
  time: number;
}

declare const Video: (options: { src: string; controller: VideoController }) => VideoAttribute;
declare class VideoAttribute extends CommonMethod<VideoAttribute> {
  controls(value: boolean): VideoAttribute;
  objectFit(value: ImageFit): VideoAttribute;
  onPrepared(callback: (info: PreparedInfo) => void): VideoAttribute;
  onUpdate(callback: (info: PlaybackInfo) => void): VideoAttribute;
  onStart(callback: () => void): VideoAttribute;
  onPause(callback: () => void): VideoAttribute;
  onFinish(callback: () => void): VideoAttribute;
  onError(callback: () => void): VideoAttribute;
}

declare class Scroller {
  scrollEdge(edge: Edge);
  isAtEnd(): boolean;
}

declare class ScrollableMethod<T> extends CommonMethod<T> {
  scrollBar(value: BarState): T;
  edgeEffect(value: EdgeEffect): T;
}

declare const Scroll: (scroller?: Scroller) => ScrollAttribute;
declare class ScrollAttribute extends ScrollableMethod<ScrollAttribute> {
  scrollable(value: ScrollDirection): ScrollAttribute;
  align(value: Alignment): ScrollAttribute;
}

declare const List: (options?: { space?: number; scroller?: Scroller }) => ListAttribute;
declare class ListAttribute extends ScrollableMethod<ListAttribute> {
  onDidScroll(callback: (offset: number, state: ScrollState) => void): ListAttribute;
}

declare const ListItem: () => ListItemAttribute;
declare class ListItemAttribute extends CommonMethod<ListItemAttribute> {}

declare const Tabs: (options: { barPosition: BarPosition; index: number }) => TabsAttribute;
declare class TabsAttribute extends CommonMethod<TabsAttribute> {
  barHeight(value: Length): TabsAttribute;
  barBackgroundColor(value: ResourceColor): TabsAttribute;
  scrollable(value: boolean): TabsAttribute;
  animationDuration(value: number): TabsAttribute;
  onChange(callback: (index: number) => void): TabsAttribute;
}

declare const TabContent: () => TabContentAttribute;
declare class TabContentAttribute extends CommonMethod<TabContentAttribute> {
  tabBar(builder: CustomBuilder): TabContentAttribute;
}
