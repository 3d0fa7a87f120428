interface PocketStatus {
  python: "downloading" | "interrupted" | "starting" | "ready" | "failed" | "unsupported";
  /** Of Python's download. It stays 0 where the files were on the device. */
  percent: number;
  storage: "fine" | "full" | "failing" | "refused";
  offline: "unknown" | "saving" | "ready" | "incomplete" | "impossible";
  hasUpdate: boolean;
  installPrompt: (() => void) | null;
}

/** Another phone, which has been invited to one table. */
interface PocketGuest {
  device: string;
  code: string;
}

interface PlayerSettings {
  /** Of a guest at a hosting phone: the player's id on their own phone. */
  home?: string;
}

type PythonFiles = Record<string, Blob>;
/** The files as they were downloaded, or the address under which they lie unpacked. */
type PythonSource = PythonFiles | string;
interface PythonFile {
  url: string;
  bytes: number;
}

/** What service-worker.js uses. TypeScript's own types for it cannot be mixed with a page's. */
interface ServiceWorkerScope {
  build: { edition: string; files: string[] };
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  oninstall(event: LastingEvent): void;
  onactivate(event: LastingEvent): void;
  onmessage(event: LastingEvent & MessageEvent<"keep" | "update">): void;
  onfetch(event: { request: Request; respondWith(response: Promise<Response>): void }): void;
}
interface LastingEvent {
  waitUntil(work: Promise<unknown>): void;
}
