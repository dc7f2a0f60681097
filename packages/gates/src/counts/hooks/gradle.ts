/** An init script that listens to every task of type Test. Its text never varies, so Gradle compiles it once. */
export const INIT_SCRIPT = String.raw`
import groovy.json.JsonOutput

class BoundedLoopsListener implements TestListener {
  File file
  boolean goesOn
  Map<String, Map> tests = [:]

  void emit(Map event) { file.append(JsonOutput.toJson(event.findAll { it.value != null }) + "\n", "UTF-8") }

  void beforeSuite(TestDescriptor suite) { if (suite.parent == null) emit([event: "open"]) }

  void beforeTest(TestDescriptor test) {}

  void afterTest(TestDescriptor test, TestResult result) {
    // The cases of a parameterized test are in a suite named for its method.
    def method = test.parent?.name =~ /^[^.\s(]+\(.*\)$/ ? test.parent.name : ""
    def own = (method + test.name) =~ /^([\p{L}\p{N}_]+)(?:$|[(\[])/
    def name = [test.className, method + test.name].findAll().join(".")
    def classes = test.className?.tokenize(".")?.last()?.tokenize('$')
    def event = [name: name, file: test.className, titles: classes && own ? classes + own.group(1) : null]
    event.event = [SUCCESS: "passed", FAILURE: "failed", SKIPPED: "skipped"][result.resultType.name()]
    if (event.event == "failed" && test.name in ["initializationError", "executionError", "classMethod"]) event.event = "error"
    if (result.exception != null && event.event != "skipped") {
      def lines = result.exception.toString().readLines()
      def frames = result.exception.stackTrace.findAll { !(it.className =~ /^(?:org\.(?:junit|gradle|testng)|worker|java|jdk|sun|com\.sun)\./) }
      event.why = lines[0]
      event.detail = (lines.drop(1).take(15) + frames.take(5).collect { "at " + it }).join("\n").take(4000)
    }
    // A test that is tried again has the outcome of its last try. Tests that only share a name have the same parent.
    def earlier = tests[name]
    def parent = System.identityHashCode(test.parent)
    tests[earlier == null || (earlier.event == "failed" && earlier.parent != parent) ? name : name + tests.size()] = event + [parent: parent]
  }

  void afterSuite(TestDescriptor suite, TestResult result) {
    if (suite.parent != null) return
    tests.values().each { emit(it) }
    // A failure keeps later tasks from running, and a crash later tests.
    emit([event: "close", partial: result.resultType.name() == "FAILURE" && (!goesOn || !tests.values().any { it.event == "failed" })])
    tests.clear()
  }
}

def folder = initscript.sourceFile.parentFile
def patterns = new File(folder, "patterns.txt")

if (gradle.parent == null) gradle.projectsEvaluated { build ->
  def goesOn = build.rootProject.subprojects.isEmpty() || build.startParameter.continueOnFailure
  build.allprojects { project ->
    project.tasks.withType(Test).configureEach { task ->
      def file = new File(folder, task.path.replaceAll(/\W/, "-") + ".jsonl")
      task.addTestListener(new BoundedLoopsListener(file: file, goesOn: goesOn && !task.failFast))
      // Tests that are skipped as up to date would be missing from the count.
      task.outputs.upToDateWhen { false }
      task.outputs.cacheIf { false }
      if (patterns.exists() && task.filter.includePatterns.isEmpty()) {
        task.filter.failOnNoMatchingTests = false
        (patterns.readLines("UTF-8") ?: ["NoTestIsWanted"]).each { task.filter.includeTestsMatching("*" + it) }
      }
    }
  }
}
`;
