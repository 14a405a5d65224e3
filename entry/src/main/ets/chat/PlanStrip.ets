import { Todo } from '@tansr/harmony';
import { Icon } from '../design/Icons';
import { Caption } from '../design/Texts';
import { FontSize, Palette, Radius, Tone } from '../design/Theme';

/** The agent's plan: one line, which unfolds into the list. */
@ComponentV2
export struct PlanStrip {
  @Param @Require todos: Todo[];
  @Local unfolded: boolean = false;

  private doneCount(): number {
    return this.todos.filter((todo: Todo) => todo.status === 'completed').length;
  }

  @Builder
  step(todo: Todo) {
    Row({ space: 8 }) {
      Icon({
        glyph: todo.status === 'completed' ? $r('app.media.ic_check') : $r('app.media.ic_circle'),
        extent: 16,
        tint:
          todo.status === 'completed'
            ? Tone.success.ink
            : todo.status === 'in_progress'
              ? Palette.accent
              : Palette.muted,
      })
      Text(todo.content)
        .layoutWeight(1)
        .fontSize(FontSize.detail)
        .fontColor(todo.status === 'in_progress' ? Palette.text : Palette.muted)
        .decoration({
          type: todo.status === 'cancelled' ? TextDecorationType.LineThrough : TextDecorationType.None,
          color: Palette.muted,
        })
    }
    .width('100%')
    .padding({ top: 4, bottom: 4 });
  }

  build() {
    Column() {
      Row({ space: 8 }) {
        Icon({ glyph: $r('app.media.ic_list'), extent: 16, tint: Palette.accent })
        Caption({ text: $r('app.string.plan_progress', this.doneCount(), this.todos.length), tint: Palette.text })
        Text(this.todos.find((todo: Todo) => todo.status === 'in_progress')?.content ?? '')
          .layoutWeight(1)
          .fontSize(FontSize.detail)
          .fontColor(Palette.muted)
          .maxLines(1)
          .textOverflow({ overflow: TextOverflow.Ellipsis })
        Icon({ glyph: $r('app.media.ic_chevron'), extent: 12, angle: this.unfolded ? 90 : -90 })
      }
      .width('100%')
      .height(30)

      if (this.unfolded) {
        Scroll() {
          Column() {
            ForEach(
              this.todos,
              (todo: Todo) => {
                this.step(todo);
              },
              (todo: Todo, index: number) => `${index} ${todo.status} ${todo.content}`,
            )
          }.width('100%')
        }
        .width('100%')
        .constraintSize({ maxHeight: 180 });
      }
    }
    .id('plan')
    .width('100%')
    .padding({ left: 14, right: 14, top: 4, bottom: 4 })
    .borderRadius(Radius.medium)
    .backgroundColor(Palette.surface)
    .onClick(() => {
      this.unfolded = !this.unfolded;
    });
  }
}
