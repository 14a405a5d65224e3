import { Palette } from './Theme';

/** The system's dialog, with Cancel beside one action. */
export function confirm(
  ui: UIContext,
  title: Resource,
  message: ResourceStr,
  verb: Resource,
  action: () => void,
): void {
  ui.showAlertDialog({
    title: title,
    message: message,
    primaryButton: { value: $r('app.string.cancel'), fontColor: Palette.muted, action: () => {} },
    secondaryButton: { value: verb, fontColor: Palette.accent, action: action },
  });
}
