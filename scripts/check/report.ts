/** Prints a gate's problems and its verdict, and sets the exit code. */
export function report(gate: string, problems: string[], checked: string): void {
  problems.forEach((problem) => console.log(problem));
  const count = problems.length === 1 ? '1 problem' : `${problems.length || 'no'} problems`;
  console.log(`${gate}: ${count} in ${checked}`);
  process.exitCode = problems.length === 0 ? 0 : 1;
}
