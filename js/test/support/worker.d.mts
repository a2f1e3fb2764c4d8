import type { WorkerOptions } from "miniflare";

export interface Workerd {
  port: number;
  send(url: string, options?: { userAgent: string }): Promise<{ status: number; text: string }>;
  stop(): Promise<string>;
}

export function bundle(source: string, project: string): Promise<WorkerOptions>;
export function startWorkerd(worker: WorkerOptions): Promise<Workerd>;
