import { SpeechSegment } from '@tansr/harmony';
import { ActivityError } from '../app/ActivityError';
import { IconButton, TextButton } from '../design/Buttons';
import { confirm } from '../design/Confirm';
import { Card } from '../design/Containers';
import { SwitchRow, TextBox } from '../design/Inputs';
import { Bar, Caption, Pill } from '../design/Texts';
import { FontSize, Palette, Tone } from '../design/Theme';
import { ReadAloud } from './ReadAloud';
import { Sound, SoundState } from './Sound';

const STATES: Record<SoundState, Resource> = {
  'silent': $r('app.string.sound_ready'),
  'loading': $r('app.string.sound_preparing'),
  'playing': $r('app.string.sound_playing'),
  'paused': $r('app.string.sound_paused'),
};

const SEGMENT_STATES: Record<string, Resource> = {
  'pending': $r('app.string.segment_pending'),
  'running': $r('app.string.sound_preparing'),
  'done': $r('app.string.segment_done'),
  'uncertain': $r('app.string.segment_uncertain'),
};
@ComponentV2
export struct ReadAloudCard {
  @Param @Require reader: ReadAloud;
  @Param @Require sound: Sound;

  /** What reading would cost, or why it cannot be done. */
  private preview(): Resource {
    const count = this.reader.estimatedCharacters;
    switch (this.reader.refusal) {
      case undefined:
        return this.reader.segments.length === 1
          ? $r('app.string.speech_estimate', count)
          : $r('app.string.speech_estimate_parts', count, this.reader.segments.length);
      case 'segmentation_required':
        return $r('app.string.speech_needs_consent', count, this.reader.model?.constraints?.maxChars ?? 0);
      case 'input_too_large':
      case 'segment_limit':
        return $r('app.string.speech_too_long', count);
      case 'unknown_limit':
      case 'invalid_configuration':
        return $r('app.string.speech_unavailable');
      default:
        return $r('app.string.speech_unusable');
    }
  }

  private toggle(): void {
    if (this.reader.state === 'playing') {
      this.sound.pause();
    } else if (this.reader.state === 'paused') {
      this.sound.resume();
    } else {
      this.reader.start();
    }
  }

  private askToReset(index: number): void {
    confirm(
      this.getUIContext(),
      $r('app.string.reset_title'),
      $r('app.string.reset_note'),
      $r('app.string.reset'),
      () => {
        this.reader.reset(index);
      },
    );
  }

  @Builder
  transport() {
    Row({ space: 10 }) {
      IconButton({
        glyph: this.reader.state === 'playing' ? $r('app.media.ic_pause') : $r('app.media.ic_play'),
        label: this.reader.state === 'playing' ? $r('app.string.pause') : $r('app.string.play'),
        tone: Tone.primary,
        extent: 36,
        active: this.reader.state !== 'loading',
        onTap: () => this.toggle(),
      })
      Row() {
        Bar({ fraction: this.reader.fraction, label: $r('app.string.progress') })
      }.layoutWeight(1)
      Caption({ text: STATES[this.reader.state] })
      IconButton({
        glyph: $r('app.media.ic_stop'),
        label: $r('app.string.stop_reading'),
        extent: 36,
        active: this.reader.state !== 'silent',
        onTap: () => this.reader.stop(),
      })
    }.width('100%');
  }

  @Builder
  segment(segment: SpeechSegment) {
    Row({ space: 8 }) {
      Text(`${segment.index + 1}. ${segment.text.trim()}`)
        .layoutWeight(1)
        .lineHeight(20)
        .fontSize(FontSize.detail)
        .fontColor(
          this.reader.state !== 'silent' && this.reader.position === segment.index ? Palette.accent : Palette.muted,
        )
        .maxLines(1)
        .textOverflow({ overflow: TextOverflow.Ellipsis })
      Pill({
        text: SEGMENT_STATES[segment.state],
        tone: segment.state === 'done' ? Tone.success : segment.state === 'uncertain' ? Tone.warning : Tone.neutral,
      })
      if (this.reader.canReset(segment)) {
        TextButton({ label: $r('app.string.reset'), onTap: () => this.askToReset(segment.index) });
      }
    }.width('100%');
  }

  build() {
    Card({ title: $r('app.string.read_aloud'), testId: 'read-aloud' }) {
      TextBox({
        hint: $r('app.string.speech_hint'),
        value: this.reader.text,
        onEdit: (value: string) => this.reader.edit(value),
      })
      if (this.reader.text.trim() !== '') {
        Caption({ text: this.preview(), tint: this.reader.refusal === undefined ? Palette.muted : Tone.warning.ink });
      }
      if (this.reader.consent || this.reader.refusal === 'segmentation_required') {
        SwitchRow({
          label: $r('app.string.speech_consent'),
          note: $r('app.string.speech_consent_note'),
          isOn: this.reader.consent,
          onSwitch: (isOn: boolean) => this.reader.agree(isOn),
        });
      }
      if (this.reader.segments.length > 0) {
        this.transport();
      }
      ActivityError({ activity: this.reader.activity })
      ForEach(
        this.reader.segments,
        (segment: SpeechSegment) => {
          this.segment(segment);
        },
        (segment: SpeechSegment) => `${segment.index} ${segment.state} ${segment.resetsLeft} ${segment.text}`,
      )
    };
  }
}
