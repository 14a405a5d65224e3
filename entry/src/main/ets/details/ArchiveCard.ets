import { ArchiveState } from '@tansr/harmony';
import { problemText } from '../app/Wording';
import { Card } from '../design/Containers';
import { SwitchRow } from '../design/Inputs';
import { Banner } from '../design/Messages';
import { Bar, Fact, Figure } from '../design/Texts';
import { Archiving } from './Archiving';

const STATES: Record<ArchiveState, Resource> = {
  'connecting': $r('app.string.link_connecting'),
  'pulling': $r('app.string.link_recovering'),
  'current': $r('app.string.archive_current'),
  'retrying': $r('app.string.link_retrying'),
  'failed': $r('app.string.tool_failed'),
  'stopped': $r('app.string.sound_paused'),
  'ended': $r('app.string.session_ended'),
};
@ComponentV2
export struct ArchiveCard {
  @Param @Require archiving: Archiving;

  build() {
    Card({ title: $r('app.string.archive'), testId: 'archive' }) {
      SwitchRow({
        label: $r('app.string.archive_switch'),
        note: $r('app.string.archive_note'),
        isOn: this.archiving.on,
        onSwitch: (isOn: boolean) => this.archiving.turn(isOn),
      })
      if (this.archiving.starting.error !== undefined) {
        Banner({ text: problemText(this.archiving.starting.error) });
      } else if (this.archiving.progress?.state === 'failed') {
        Banner({
          text: problemText(this.archiving.progress?.failure),
          action: $r('app.string.retry'),
          onAction: () => this.archiving.resume(),
        });
      } else if (this.archiving.on) {
        Row() {
          Figure({ label: $r('app.string.archive_published'), value: this.archiving.progress?.publishedThrough })
          Figure({ label: $r('app.string.archive_stored'), value: this.archiving.progress?.storedThrough })
          Figure({ label: $r('app.string.archive_confirmed'), value: this.archiving.progress?.acknowledgedThrough })
        }.width('100%');

        Bar({ fraction: this.archiving.coverage, label: $r('app.string.archive_coverage') });
        Fact({
          label: $r('app.string.archive_coverage'),
          value: STATES[this.archiving.progress?.state ?? 'connecting'],
        });
      }
    };
  }
}
