/** Aborts on Ctrl-C, a termination or a closed terminal, so that work can shut down cleanly. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => controller.abort(`stopped by ${name}`));
  return controller.signal;
}
