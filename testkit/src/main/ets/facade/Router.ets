import { ApiOperation, ApiOps } from '@tansr/harmony';
import { decoded } from '../wire/Target';

export interface Route {
  /** Absent if the path is unknown or does not take the method. */
  operation?: ApiOperation;
  params: string[];
  /** The operations on this path, whatever their method. */
  candidates: ApiOperation[];
}

interface Template {
  operation: ApiOperation;
  segments: string[];
}

/** The other paths under which a server takes an operation. */
export function aliasesOf(operation: ApiOperation): string[] {
  const aliased = operation.name.startsWith('terminal.configuration') || operation.name.startsWith('terminal.memory');
  return aliased ? [operation.apiPath.replace('/terminal', '')] : [];
}

const TEMPLATES: Template[] = [];
for (const operation of ApiOps.all()) {
  for (const path of [operation.apiPath].concat(aliasesOf(operation))) {
    TEMPLATES.push({ operation: operation, segments: path.split('/') });
  }
}

function fits(template: string[], segments: (string | undefined)[]): boolean {
  if (template.length !== segments.length) {
    return false;
  }
  for (let at = template.length - 1; at >= 0; at--) {
    if (template[at] !== segments[at] && (!template[at].startsWith(':') || (segments[at] ?? '') === '')) {
      return false;
    }
  }
  return true;
}

export function routeOf(method: string, path: string): Route {
  const segments = path.split('/').map((segment: string) => (segment.includes('%') ? decoded(segment) : segment));
  const route: Route = { params: [], candidates: [] };
  for (const template of TEMPLATES) {
    if (fits(template.segments, segments)) {
      route.candidates.push(template.operation);
      if (template.operation.method === method) {
        route.operation = template.operation;
        route.params = (segments as string[]).filter((_: string, at: number) => template.segments[at].startsWith(':'));
      }
    }
  }
  return route;
}
