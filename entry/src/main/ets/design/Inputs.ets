import { Caption } from './Texts';
import { FontSize, Palette, Radius } from './Theme';
@ComponentV2
export struct Field {
  @Param @Require label: Resource;
  @Param @Require value: string;
  @Param hint: ResourceStr = '';
  @Param kind: InputType = InputType.Normal;
  @Event onEdit: (value: string) => void = () => {};
  @Event onDone: () => void = () => {};

  build() {
    Column({ space: 6 }) {
      Caption({ text: this.label })
      TextInput({ text: this.value, placeholder: this.hint })
        .type(this.kind)
        .height(44)
        .padding({ left: 12, right: 12 })
        .borderRadius(Radius.small)
        .backgroundColor(Palette.field)
        .fontSize(FontSize.label)
        .fontColor(Palette.text)
        .placeholderColor(Palette.muted)
        .caretColor(Palette.accent)
        .accessibilityText(this.label)
        .onChange((value: string) => this.onEdit(value))
        .onSubmit(() => this.onDone())
    }
    .width('100%')
    .alignItems(HorizontalAlign.Start);
  }
}
@ComponentV2
export struct TextBox {
  @Param @Require hint: Resource;
  @Param @Require value: string;
  @Event onEdit: (value: string) => void = () => {};

  build() {
    TextArea({ text: this.value, placeholder: this.hint })
      .constraintSize({ minHeight: 44, maxHeight: 108 })
      .padding(12)
      .borderRadius(Radius.small)
      .backgroundColor(Palette.field)
      .fontSize(FontSize.label)
      .fontColor(Palette.text)
      .placeholderColor(Palette.muted)
      .caretColor(Palette.accent)
      .accessibilityText(this.hint)
      .onChange((value: string) => this.onEdit(value));
  }
}
@ComponentV2
export struct SwitchRow {
  @Param @Require label: Resource;
  @Param @Require note: Resource;
  @Param @Require isOn: boolean;
  @Event onSwitch: (isOn: boolean) => void = () => {};

  build() {
    Row({ space: 12 }) {
      Column({ space: 3 }) {
        Text(this.label)
          .fontSize(FontSize.label)
          .fontColor(Palette.text)
        Caption({ text: this.note })
      }
      .layoutWeight(1)
      .alignItems(HorizontalAlign.Start)
      Toggle({ type: ToggleType.Switch, isOn: this.isOn })
        .selectedColor(Palette.accentFill)
        .accessibilityText(this.label)
        .onChange((isOn: boolean) => this.onSwitch(isOn))
    }.width('100%');
  }
}
