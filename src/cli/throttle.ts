import { apacheConfiguration } from "../throttle/apache.js";
import { nginxConfiguration } from "../throttle/nginx.js";
import { throttleOf } from "../throttle/targets.js";

const CONFIGURATIONS = { nginx: nginxConfiguration, apache: apacheConfiguration };

interface ThrottleFlags {
  delay: number;
  server: keyof typeof CONFIGURATIONS;
  logFile?: string;
}

export function throttleCommand(names: string[], { delay, server, logFile }: ThrottleFlags): void {
  process.stdout.write(CONFIGURATIONS[server](throttleOf(names, delay, logFile)));
}
