import { TansrError } from '@tansr/harmony';

const PROBLEMS = new Map<string, Resource>([
  ['network_error', $r('app.string.problem_network')],
  ['timeout', $r('app.string.problem_network')],
  ['invalid_address', $r('app.string.problem_address')],
  ['cleartext_refused', $r('app.string.problem_cleartext')],
  ['certificate_rejected', $r('app.string.problem_certificate')],
  ['wrong_password', $r('app.string.problem_password')],
  ['login_required', $r('app.string.problem_expired')],
  ['unauthorized', $r('app.string.problem_expired')],
  ['microphone_denied', $r('app.string.problem_microphone')],
  ['recording_unavailable', $r('app.string.problem_recording')],
  ['nothing_heard', $r('app.string.problem_silence')],
  ['media_gone', $r('app.string.problem_media_gone')],
  ['media_denied', $r('app.string.problem_media_gone')],
  ['archive_unavailable', $r('app.string.problem_archive')],
  ['device_error', $r('app.string.problem_device')],
]);

/** The common errors in the user's language. The SDK's own message, which holds no secret, serves for the rest. */
export function problemText(error: TansrError | undefined): ResourceStr {
  return PROBLEMS.get(error?.code ?? '') ?? error?.message ?? '';
}

/** 1234567 as `1,234,567`. Unknown stays unknown. */
export function grouped(count: number | null | undefined): string | undefined {
  return typeof count === 'number'
    ? `${Math.round(count)}`.replace(new RegExp('\\B(?=([0-9]{3})+$)', 'g'), ',')
    : undefined;
}

function twoDigits(value: number): string {
  return `${value}`.padStart(2, '0');
}

/** 75 as `1:15`. */
export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${twoDigits(Math.floor(seconds % 60))}`;
}

/** A service's timestamp in local time, in a form that reads the same in both languages. */
export function localTime(timestamp: string): string {
  const time = new Date(timestamp);
  const day = `${time.getFullYear()}-${twoDigits(time.getMonth() + 1)}-${twoDigits(time.getDate())}`;
  return Number.isNaN(time.getTime())
    ? timestamp
    : `${day} ${twoDigits(time.getHours())}:${twoDigits(time.getMinutes())}`;
}
