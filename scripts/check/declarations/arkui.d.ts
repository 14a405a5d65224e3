// The part of ArkUI that the demo uses: types, decorators and common attributes. Signatures follow API 20, some of
// them narrowed. `typecheck` takes an installed SDK's own declarations instead when it is given one.

declare type Resource = import('@ohos.resourceManager').default.Resource;
declare type UIContext = import('@ohos.arkui.UIContext').UIContext;
declare type Context = import('@ohos.app.ability.common').default.Context;
declare type ResourceStr = string | Resource;
declare type ResourceColor = Color | number | string | Resource;
declare type Length = string | number | Resource;
declare type CustomBuilder = (() => void) | void;

declare function $r(name: string, ...params: (string | number)[]): Resource;

declare const Entry: ClassDecorator;
declare const ComponentV2: ClassDecorator;
declare const ObservedV2: ClassDecorator;
declare const Trace: PropertyDecorator;
declare const Local: PropertyDecorator;
declare const Param: PropertyDecorator;
declare const Require: PropertyDecorator;
declare const Event: PropertyDecorator;
declare const BuilderParam: PropertyDecorator;
declare const Builder: MethodDecorator;
declare const Monitor: (path: string, ...paths: string[]) => MethodDecorator;

// State management V1. The demo does without it, but `typecheck` also takes the pages of other apps.
declare const Component: ClassDecorator;
declare const Observed: ClassDecorator;
declare const State: PropertyDecorator;
declare const Prop: PropertyDecorator;
declare const Link: PropertyDecorator;
declare const ObjectLink: PropertyDecorator;
declare const Watch: (method: string) => PropertyDecorator;

declare enum Alignment {
  TopStart,
  Top,
  TopEnd,
  Center,
  Bottom,
}
declare enum BarPosition {
  End,
}
declare enum BarState {
  Off,
}
declare enum ButtonType {
  Capsule,
  Circle,
  Normal,
}
declare enum Color {
  Transparent,
}
declare enum CopyOptions {
  LocalDevice,
}
declare enum Edge {
  Top,
  Bottom,
}
declare enum EdgeEffect {
  Spring,
}
declare enum FlexAlign {
  Start,
  Center,
  End,
  SpaceBetween,
}
declare enum FontStyle {
  Normal,
  Italic,
}
declare enum FontWeight {
  Normal,
  Medium,
  Bold,
}
declare enum HorizontalAlign {
  Start,
  Center,
  End,
}
declare enum ImageFit {
  Contain,
  Cover,
}
declare enum InputType {
  Normal,
  Password,
  URL,
}
declare enum ProgressType {
  Linear,
}
declare enum SafeAreaEdge {
  TOP,
  BOTTOM,
}
declare enum SafeAreaType {
  SYSTEM,
}
declare enum ScrollDirection {
  Horizontal,
}
declare enum ScrollState {
  Idle,
  Scroll,
}
declare enum SeekMode {
  Accurate,
}
declare enum SheetSize {
  FIT_CONTENT,
}
declare enum TextAlign {
  Start,
  Center,
  End,
}
declare enum TextDecorationType {
  None,
  LineThrough,
}
declare enum TextOverflow {
  Ellipsis,
}
declare enum ToggleType {
  Switch,
}
declare enum VerticalAlign {
  Top,
  Center,
  Bottom,
}

declare type Padding = { top?: Length; right?: Length; bottom?: Length; left?: Length };
declare type BorderRadiuses = { topLeft?: Length; topRight?: Length; bottomLeft?: Length; bottomRight?: Length };

declare interface SizeOptions {
  width?: Length;
  height?: Length;
}

declare interface ConstraintSizeOptions {
  minWidth?: Length;
  maxWidth?: Length;
  minHeight?: Length;
  maxHeight?: Length;
}

declare interface BorderOptions {
  width: Padding | Length;
  color: ResourceColor;
}

declare interface ShadowOptions {
  radius: number;
  color: Color | string | Resource;
  offsetY?: number;
}

declare interface RotateOptions {
  angle: number;
}

declare interface SheetOptions {
  height: SheetSize;
  backgroundColor: ResourceColor;
  showClose?: boolean;
  onWillDismiss: () => void;
}

declare interface AlertDialogButtonOptions {
  value: ResourceStr;
  fontColor?: ResourceColor;
  action: () => void;
}

declare interface AlertDialogParamWithButtons {
  title: ResourceStr;
  message: ResourceStr;
  primaryButton: AlertDialogButtonOptions;
  secondaryButton: AlertDialogButtonOptions;
}

declare class CommonMethod<T> {
  id(value: string): T;
  width(value: Length): T;
  height(value: Length): T;
  aspectRatio(value: number): T;
  constraintSize(value: ConstraintSizeOptions): T;
  layoutWeight(value: number): T;
  padding(value: Padding | Length): T;
  margin(value: Padding | Length): T;
  backgroundColor(value: ResourceColor): T;
  borderRadius(value: Length | BorderRadiuses): T;
  border(value: BorderOptions): T;
  shadow(value: ShadowOptions): T;
  rotate(value: RotateOptions): T;
  clip(value: boolean): T;
  enabled(value: boolean): T;
  expandSafeArea(types: SafeAreaType[], edges: SafeAreaEdge[]): T;
  accessibilityText(value: string): T;
  accessibilityText(value: Resource): T;
  accessibilityLevel(value: string): T;
  accessibilityGroup(value: boolean): T;
  accessibilitySelected(value: boolean): T;
  onClick(event: () => void): T;
  onSizeChange(event: (before: SizeOptions, now: SizeOptions) => void): T;
  bindSheet(isShow: boolean, builder: CustomBuilder, options: SheetOptions): T;
}

declare class CustomComponent extends CommonMethod<CustomComponent> {
  build(): void;
  aboutToAppear?(): void;
  aboutToDisappear?(): void;
  getUIContext(): UIContext;
}

declare function ForEach<T>(
  items: T[],
  build: (item: T, index: number) => void,
  key?: (item: T, index: number) => string,
): void;

declare interface RepeatItem<T> {
  item: T;
  index: number;
}

declare class RepeatAttribute<T> {
  each(build: (row: RepeatItem<T>) => void): RepeatAttribute<T>;
  key(key: (item: T, index: number) => string): RepeatAttribute<T>;
  virtualScroll(): RepeatAttribute<T>;
}

declare const Repeat: <T>(items: T[]) => RepeatAttribute<T>;
