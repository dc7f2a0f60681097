import { quoted, shim } from "../hooks/shim.ts";
import type { Request, Run } from "../test-runner.ts";

/** The flags of `go test` and `go build` that take the next word as their value. */
const TAKES_VALUE = `asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode coverpkg
coverprofile cpu cpuprofile exec fuzz fuzzminimizetime fuzztime gccgoflags gcflags installsuffix ldflags list
memprofile memprofilerate mod modfile mutexprofile mutexprofilefraction o outputdir overlay p parallel pgo pkgdir run
shuffle skip tags timeout toolexec trace vet C`.split(/\s/);

/**
 * Rewrites `go test`: of the packages that it names, only the wanted ones are built, and only the wanted tests run. A
 * command's own -run stays if it picks subtests. -count keeps Go from answering out of its cache.
 */
const script = (packages: string[], tests: string[]) => `
if [ "$1" = test ]; then
  shift; set -f
  patterns= listing= run=${quoted(`^(${tests.join("|")})$`)} flag= rest=
  for word; do
    shift
    if [ -n "$rest" ]; then set -- "$@" "$word"; continue; fi
    if [ -n "$flag" ]; then word=-$flag=$word flag=; fi
    case $word in --*) word=\${word#-} ;; esac
    case $word in
      ${TAKES_VALUE.map((flag) => `-${flag}`).join("|")}) flag=\${word#-}; continue ;;
      -C=*) cd "\${word#*=}" || exit; continue ;;
      -run=*/*) run=\${word#*=}; continue ;;
      -run=*) continue ;;
      -tags=*|-mod=*|-modfile=*) listing="$listing $(printf %s "$word" | tr ' ' ,)" ;;
      -args) rest=1 ;;
      -*) ;;
      *) patterns="$patterns $word"; continue ;;
    esac
    set -- "$@" "$word"
  done
  case $patterns in
    *.go) packages=$patterns ;;
    *) packages=$(go list -e -find $listing $patterns | grep -Fx ${quoted(packages.join("\n"))}) || exit 0 ;;
  esac
  set -- test -count=1 -run "$run" $packages "$@"
fi`;

export async function narrowGo(run: Run): Promise<Request> {
  if (!run.only) return {};
  const names = run.only.map(({ name }) => /^(\S+) ([\p{L}\p{N}_]+)(?:\/|$)/u.exec(name));
  if (names.includes(null)) return {};
  const distinct = (group: number) => [...new Set(names.flatMap((match) => match?.[group] ?? []))];
  return { ...(await shim(run, "go", script(distinct(1), distinct(2)))), narrows: true };
}
