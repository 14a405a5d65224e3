import { FontSize, Palette } from './Theme';

/** Text that is read again twice a second, for as long as it is on the screen. */
@ComponentV2
export struct Ticker {
  @Param tint: Resource = Palette.muted;
  @Event read: () => ResourceStr = () => '';
  @Local text: ResourceStr = '';
  private timer: number = -1;

  aboutToAppear(): void {
    this.text = this.read();
    this.timer = setInterval(() => {
      this.text = this.read();
    }, 500);
  }

  aboutToDisappear(): void {
    clearInterval(this.timer);
  }

  build() {
    Text(this.text).fontSize(FontSize.detail).fontWeight(FontWeight.Medium).fontColor(this.tint);
  }
}
