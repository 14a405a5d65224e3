import { ActivityError } from '../app/ActivityError';
import { grouped } from '../app/Wording';
import { Workspace } from '../app/Workspace';
import { Card, CardPage } from '../design/Containers';
import { Bar, Caption, Fact, Figure } from '../design/Texts';
import { Palette, Tone } from '../design/Theme';
import { ArchiveCard } from './ArchiveCard';
import { HistoryCard } from './HistoryCard';

// From here on the bar warns that the window is nearly full.
const NEARLY_FULL = 0.8;

/** Null is the service saying that there is none, which is not the same as unknown. */
function modelName(model: string | null | undefined): ResourceStr | undefined {
  return model === null ? $r('app.string.model_none') : model;
}
@ComponentV2
export struct DetailsPage {
  @Param @Require workspace: Workspace;

  @Builder
  budget() {
    Row() {
      Figure({ label: $r('app.string.context_used'), value: grouped(this.workspace.details.context.usedTokens) })
      Figure({ label: $r('app.string.context_left'), value: grouped(this.workspace.details.context.remainingTokens) })
      Figure({ label: $r('app.string.context_window'), value: grouped(this.workspace.details.context.windowTokens) })
    }.width('100%');

    if (this.workspace.details.context.fraction !== undefined) {
      Bar({
        fraction: this.workspace.details.context.fraction ?? 0,
        label: $r('app.string.context'),
        tint: (this.workspace.details.context.fraction ?? 0) < NEARLY_FULL ? Palette.accentFill : Tone.warning.ink,
      });
    }
    Fact({
      label: $r('app.string.context_reserve'),
      value: grouped(this.workspace.details.meta?.context?.budget?.outputReserveTokens),
    });
  }

  build() {
    CardPage({ title: $r('app.string.area_details') }) {
      ActivityError({ activity: this.workspace.details.loading })
      Card({ title: $r('app.string.model'), testId: 'models' }) {
        Fact({ label: $r('app.string.model_selected'), value: this.workspace.details.context.selected })
        Fact({ label: $r('app.string.model_active'), value: modelName(this.workspace.details.context.active) })
        Fact({ label: $r('app.string.model_observed'), value: modelName(this.workspace.details.context.lastObserved) })
      }
      Card({ title: $r('app.string.context'), testId: 'context' }) {
        this.budget()
      }
      Card({ title: $r('app.string.usage'), testId: 'usage' }) {
        Row() {
          Figure({ label: $r('app.string.usage_turn'), value: grouped(this.workspace.conversation.usage?.turnTokens) })
          Figure({
            label: $r('app.string.usage_total'),
            value: grouped(this.workspace.conversation.usage?.sessionTokens),
          })
          Figure({
            label: $r('app.string.usage_requests'),
            value: grouped(this.workspace.conversation.usage?.requests),
          })
        }.width('100%')
        Caption({ text: $r('app.string.usage_note') })
      }
      ArchiveCard({ archiving: this.workspace.archiving })
      HistoryCard({
        details: this.workspace.details,
        idle: !this.workspace.conversation.busy && this.workspace.conversation.sessionId !== undefined,
      })
    };
  }
}
