export function number(value: number): string {
  return value.toLocaleString("en");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** The engine's messages have no full stop. */
export function sentence(text: string): string {
  return /[.?]$/.test(text) ? text : `${text}.`;
}

/** A figure, with `~` before it unless it is exact. */
export function figure(value: number, exact: boolean, decimals = 3): string {
  return (exact ? "" : "~") + value.toFixed(decimals);
}
