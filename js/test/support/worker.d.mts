import type { WorkerOptions } from "miniflare";

export interface Workerd {
  port: number;
  send(url: string, options?: { userAgent: string }): Promise<{ status: number; text: string }>;
  stop(): Promise<unknown>;
}

export interface BareWorkerd extends Workerd {
  cpu(): number;
}

export function bundle(source: string, project: string): Promise<WorkerOptions>;
export function startWorkerd(worker: WorkerOptions): Promise<Workerd>;
export function startBareWorkerd(worker: WorkerOptions): Promise<BareWorkerd>;
