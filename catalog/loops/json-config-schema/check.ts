import { checked, checkUnique, defineChecker, type Form, forms, groupBy } from "@bounded-loops/kit";

/** The ports that a service listens on. Others, such as `db_port`, are those of its peers. */
const LISTENERS = ["port", "metrics_port", "admin_port", "debug_port", "grpc_port", "health_port"];
const LEVELS = {
  debug: ["dbg"],
  info: ["information", "informational"],
  warn: ["warning"],
  warning: ["warn"],
  error: ["err"],
  fatal: ["critical", "crit"],
};

const number = forms.integer(1, 65535);
const port: Form = {
  ...number,
  read: (value) => /^(?::|port )?0*(\d+)(?:\/tcp)?$/i.exec(value.text)?.[1] ?? number.read?.(value),
};

export default defineChecker(async ({ input, settings }) => {
  const names = { service: [], port: [], log_level: [] };
  const services = await input("config").records({ names, required: settings.list("required"), exact: true });
  for (const service of services) {
    const others = service.names.filter((name) => name.endsWith("_port"));
    const texts: Record<string, string | undefined> = service.check({
      service: { ...forms.slug(63), misnamed: ["service name", "name", "app"] },
      port: { ...port, misnamed: ["listen port", "http port", "server port"] },
      log_level: { ...forms.oneOf(settings.list("log_levels"), LEVELS), misnamed: ["level", "logging level", "log"] },
      ...Object.fromEntries(others.map((name) => [name, port])),
    });
    const listeners = LISTENERS.filter((name) => texts[name]);
    for (const [shared, clashing] of groupBy(listeners, (name) => texts[name])) {
      if (clashing.length === 1) continue;
      const clash = `${clashing.join(" and ")} are both ${shared}, and only one can listen there.`;
      service.place.fail(`clash-${shared}`, `${clash} The service's owner has to choose: report a blocker.`);
    }
  }
  checkUnique(services, "service");
  return checked(services.length, "service");
});
