/** Short texts that outlive the tab. Where a browser forbids that, they last as long as it. */

// Other sites may share the host.
const PREFIX = "jottle.";

export function load(name: string): string | null {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

export function save(name: string, text: string): void {
  try {
    localStorage.setItem(PREFIX + name, text);
  } catch {
    // The address still has the game.
  }
}
