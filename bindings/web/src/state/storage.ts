/** Short texts that outlive the tab. Where a browser forbids that, they last as long as it. */

// Other sites may share the host.
const PREFIX = "jottle.";

const unsaved = new Map<string, string>();

export function load(name: string): string | null {
  try {
    return unsaved.get(name) ?? localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

export function save(name: string, text: string): void {
  try {
    localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}
