export function number(value: number): string {
  return value.toLocaleString("en");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** A figure, with `~` before it unless it is exact. */
export function figure(value: number, exact: boolean, decimals = 2): string {
  return (exact ? "" : "~") + value.toFixed(decimals);
}

export function guesses(count: number): string {
  return counted(count, "guess", "guesses");
}
