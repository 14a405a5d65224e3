/** The app's colours. Each has a second value in `resources/dark`, which the system switches to by itself. */
export class Palette {
  static readonly page: Resource = $r('app.color.page');
  static readonly surface: Resource = $r('app.color.surface');
  static readonly field: Resource = $r('app.color.field');
  static readonly line: Resource = $r('app.color.line');
  static readonly text: Resource = $r('app.color.text');
  static readonly muted: Resource = $r('app.color.text_muted');
  static readonly accent: Resource = $r('app.color.accent');
  static readonly accentFill: Resource = $r('app.color.accent_fill');
  static readonly accentSoft: Resource = $r('app.color.accent_soft');
  static readonly onAccent: Resource = $r('app.color.on_accent');
  static readonly stage: Resource = $r('app.color.stage');
  static readonly shadow: Resource = $r('app.color.shadow');
}

/** A foreground with the background that it reads well on. */
export class Tone {
  static readonly primary: Tone = new Tone(Palette.onAccent, Palette.accentFill);
  static readonly accent: Tone = new Tone(Palette.accent, Palette.accentSoft);
  static readonly neutral: Tone = new Tone(Palette.muted, Palette.field);
  static readonly secondary: Tone = new Tone(Palette.text, Palette.field);
  static readonly raised: Tone = new Tone(Palette.text, Palette.surface);
  static readonly plain: Tone = new Tone(Palette.muted, Color.Transparent);
  static readonly success: Tone = new Tone($r('app.color.success'), $r('app.color.success_soft'));
  static readonly warning: Tone = new Tone($r('app.color.warning'), $r('app.color.warning_soft'));
  static readonly danger: Tone = new Tone($r('app.color.danger'), $r('app.color.danger_soft'));
  readonly ink: Resource;
  readonly fill: ResourceColor;

  constructor(ink: Resource, fill: ResourceColor) {
    this.ink = ink;
    this.fill = fill;
  }
}

export class FontSize {
  static readonly title: number = 24;
  static readonly heading: number = 20;
  static readonly body: number = 16;
  static readonly label: number = 15;
  static readonly detail: number = 13;
  static readonly code: number = 12.5;
  static readonly caption: number = 12;
}

export class Radius {
  static readonly small: number = 12;
  static readonly medium: number = 16;
  static readonly large: number = 20;
}

/** The margin at both sides of every page. */
export const GUTTER = 16;

/** Lines longer than this are hard to read on a tablet. */
export const MAX_PAGE_WIDTH = 720;
