import { SessionState, ToolStatus, ViewStatus } from '@tansr/harmony';
import { Tone } from '../design/Theme';

const CONNECTION: Record<SessionState, Resource> = {
  'idle': $r('app.string.link_idle'),
  'connecting': $r('app.string.link_connecting'),
  'live': $r('app.string.link_live'),
  'retrying': $r('app.string.link_retrying'),
  'recovering': $r('app.string.link_recovering'),
  'failed': $r('app.string.link_failed'),
  'closed': $r('app.string.session_ended'),
};

const WORK: Record<ViewStatus, Resource> = {
  'idle': $r('app.string.work_thinking'),
  'error': $r('app.string.work_thinking'),
  'thinking': $r('app.string.work_thinking'),
  'responding': $r('app.string.work_responding'),
  'tooling': $r('app.string.work_tooling'),
  'awaiting_permission': $r('app.string.work_waiting'),
  'compacting': $r('app.string.work_compacting'),
};

const TOOL: Record<ToolStatus, Resource> = {
  'proposed': $r('app.string.tool_proposed'),
  'awaiting_permission': $r('app.string.tool_waiting'),
  'running': $r('app.string.tool_running'),
  'completed': $r('app.string.tool_completed'),
  'failed': $r('app.string.tool_failed'),
  'denied': $r('app.string.tool_denied'),
  'aborted': $r('app.string.tool_aborted'),
};

const TOOL_TONE: Record<ToolStatus, Tone> = {
  'proposed': Tone.neutral,
  'awaiting_permission': Tone.warning,
  'running': Tone.accent,
  'completed': Tone.success,
  'failed': Tone.danger,
  'denied': Tone.neutral,
  'aborted': Tone.neutral,
};

export function connectionLabel(state: SessionState): Resource {
  return CONNECTION[state];
}

export function connectionTone(state: SessionState): Tone {
  if (state === 'idle' || state === 'closed') {
    return Tone.neutral;
  }
  return state === 'live' ? Tone.success : state === 'failed' ? Tone.danger : Tone.warning;
}

/** What the agent is doing, while an answer is coming. */
export function workLabel(status: ViewStatus): Resource {
  return WORK[status];
}

export function toolLabel(status: ToolStatus): Resource {
  return TOOL[status];
}

export function toolTone(status: ToolStatus): Tone {
  return TOOL_TONE[status];
}
