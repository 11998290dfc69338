/** Moves that the engine has to accept before they count. */

import { useRef, useState } from "preact/hooks";
import { current } from "./history";
import type { Route } from "./route";

export interface Attempts {
  /** Does some work after any that is under way, and says whether it went well. */
  attempt: (work: (route: Route) => Promise<void>) => Promise<boolean>;
  /** Why the last failed, for as long as the game stays as it was. */
  refusal: string | null;
  forget: () => void;
}

export function useAttempts(route: Route): Attempts {
  const [refused, setRefused] = useState<{ hash: string; message: string } | null>(null);
  const queue = useRef(Promise.resolve(true));
  const tryNow = async (work: (route: Route) => Promise<void>): Promise<boolean> => {
    const now = current();
    if (now.screen !== route.screen || now.rules !== route.rules) return false;
    try {
      await work(now);
      setRefused(null);
      return true;
    } catch (error) {
      setRefused({ hash: now.hash, message: (error as Error).message });
      return false;
    }
  };
  return {
    attempt: (work) => (queue.current = queue.current.then(() => tryNow(work))),
    refusal: refused?.hash === route.hash ? refused.message : null,
    forget: () => setRefused(null),
  };
}
