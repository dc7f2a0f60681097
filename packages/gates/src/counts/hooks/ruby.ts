import { writeFile } from "node:fs/promises";
import path from "node:path";
import type { GateContext } from "@bounded-loops/core";
import type { Request, Run } from "../test-runner.ts";
import { expectEvents } from "./events.ts";

export const RUBY_TESTS = /(?:^|\/)(?:[^/]*_(?:test|spec)|(?:test|spec)_[^/]*|(?:tests?|spec)\/.*)\.rb$/;

/** It requires no library: one that is loaded before Bundler may be of a version that the project does not allow. */
const HOOK = String.raw`
module BoundedLoops
  ROOT = File.realpath(File.read(File.join(__dir__, "root.txt"), encoding: "UTF-8")) + "/"

  class Session
    def initialize(runner)
      folder = File.join(__dir__, runner)
      wanted = File.join(folder, "wanted.txt")
      @wanted = File.readlines(wanted, chomp: true, encoding: "UTF-8") if File.exist?(wanted)
      @file = File.open(File.join(folder, format("%.6f-%d.jsonl", Time.now.to_f, $$)), "a")
      @file.sync = true
      @pid = $$
      emit("open")
    end

    def emit(event, fields = {})
      pairs = fields.merge(event: event).compact.map { |key, value| "#{json(key)}:#{json(value)}" }
      @file.write("{#{pairs.join(",")}}\n") if $$ == @pid
    end

    def narrowed?
      !@wanted.nil?
    end

    # A long name comes back cut short.
    def wants?(name)
      !narrowed? || @wanted.any? { |each| each[0, 280] == name[0, 280] }
    end

    def wants_file?(file)
      !narrowed? || @wanted.any? { |each| each.start_with?("#{BoundedLoops.relative(file)} > ") }
    end

    private

    def json(value)
      return value.to_s if value == true || value == false || value.is_a?(Integer)
      return "[#{value.map { |each| json(each) }.join(",")}]" if value.is_a?(Array)
      text = value.to_s.dup.force_encoding("UTF-8").scrub
      '"' + text.gsub(/["\\\x00-\x1f]/) { |character| format("\\u%04x", character.ord) } + '"'
    end
  end

  class << self
    attr_accessor :minitest, :rspec, :interrupted

    def relative(file)
      path = File.expand_path(file.to_s, @start)
      path.delete_prefix(ROOT) if path.start_with?(ROOT)
    end

    def failure(message, backtrace)
      why, *rest = message.to_s.scrub.lines(chomp: true).reject { |line| line.strip.empty? }
      frames = (backtrace || []).reject { |frame| frame.include?("/gems/") }.map { |frame| relative(frame) }.compact
      { why: why&.strip, detail: (rest.first(15) + frames.first(5)).join("\n")[0, 4000] }
    end

    # Tests, and any Ruby that they start, see the user's own variable.
    def hide
      rest = ENV.fetch("RUBYOPT", "").split.reject { |word| word == "-r#{__FILE__}" }
      ENV["RUBYOPT"] = rest.empty? ? nil : rest.join(" ")
    end

    def minitest_test(klass, method, location)
      # A spec's methods are numbered, and so renamed by any that is added before them.
      title = method.to_s.sub(/\Atest_\d{4}_/, "")
      file, line = location
      file = file && relative(file)
      { name: "#{klass}##{title}".tr("\n", " "), file: file, titles: klass.to_s.split("::") + [title], line: file && line }
    end

    def rspec_test(example)
      groups = example.example_group.parent_groups.reverse.map(&:description)
      # An example with no description is given one only as it runs.
      own = example.metadata[:description_args].empty? ? "[#{example.metadata[:scoped_id]}]" : example.description
      name = [relative(example.metadata[:rerun_file_path]), *groups, own].join(" > ").tr("\n", " ")
      { name: name, file: relative(example.metadata[:absolute_file_path]), titles: groups + [own], line: example.metadata[:line_number] }
    end
  end
  @start = Dir.pwd

  module MinitestMain
    def autorun(*)
      BoundedLoops.minitest ||= Session.new("minitest")
      super
    end

    def run(*)
      BoundedLoops.hide
      session = BoundedLoops.minitest ||= Session.new("minitest")
      ::Minitest::CompositeReporter.prepend(MinitestReporter)
      ::Minitest::Test.singleton_class.prepend(MinitestTests) if session.narrowed?
      super.tap { session.emit("close", partial: !!BoundedLoops.interrupted) }
    end
  end

  module MinitestTests
    def runnable_methods
      super.select { |method| BoundedLoops.minitest.wants?(BoundedLoops.minitest_test(name, method, nil)[:name]) }
    end
  end

  module MinitestReporter
    def start
      MinitestReporter.instance_variable_set(:@outermost, self) unless MinitestReporter.instance_variable_defined?(:@outermost)
      super
    end

    def outermost?
      equal?(MinitestReporter.instance_variable_get(:@outermost))
    end

    def prerecord(klass, method)
      BoundedLoops.minitest.emit("start", BoundedLoops.minitest_test(klass.name, method, nil)) if outermost?
      super
    end

    def record(result)
      if outermost? && result.respond_to?(:klass)
        test = BoundedLoops.minitest_test(result.klass, result.name, result.source_location)
        event = result.skipped? ? "skipped" : result.passed? ? "passed" : "failed"
        test.update(BoundedLoops.failure(result.failure.message, result.failure.backtrace)) if event == "failed"
        BoundedLoops.minitest.emit(event, test)
      end
      super
    rescue Interrupt
      # This is how a reporter stops the run at the first failure.
      BoundedLoops.interrupted = true
      raise
    end
  end

  module RSpecRunner
    def run(*)
      return super if BoundedLoops.rspec || options.options[:runner]
      BoundedLoops.hide
      session = BoundedLoops.rspec = Session.new("rspec")
      ::RSpec::Core::Reporter.prepend(RSpecReporter)
      ::RSpec::Core::Configuration.prepend(RSpecFiles)
      ::RSpec::Core::FilterManager.prepend(RSpecExamples) if session.narrowed?
      RSpecReporter.const_set(:CONFIGURATION, configuration)
      super.tap { session.emit("close", partial: !!world.wants_to_quit) }
    end
  end

  module RSpecFiles
    def files_to_run
      super.select { |file| BoundedLoops.rspec.wants_file?(file) }
    end
  end

  module RSpecExamples
    def prune(examples)
      super.select { |example| BoundedLoops.rspec.wants?(BoundedLoops.rspec_test(example)[:name]) }
    end
  end

  module RSpecReporter
    def outermost?
      @configuration.equal?(CONFIGURATION)
    end

    def example_started(example)
      BoundedLoops.rspec.emit("start", BoundedLoops.rspec_test(example)) if outermost?
      super
    end

    def example_passed(example)
      super.tap { tell("passed", example) }
    end

    def example_pending(example)
      super.tap { tell("skipped", example) }
    end

    def example_failed(example)
      super.tap { tell("failed", example, example.execution_result.exception) }
    end

    def notify_non_example_exception(error, description)
      file = description[/while loading (\S+\.rb)/i, 1]
      file &&= BoundedLoops.relative(file)
      event = file&.end_with?("_spec.rb") ? "unloaded" : "error"
      failure = BoundedLoops.failure(error.message, error.backtrace)
      BoundedLoops.rspec.emit(event, failure.merge(name: file || description, file: file)) if outermost?
      super
    end

    private

    def tell(event, example, error = nil)
      failure = error ? BoundedLoops.failure(error.message, error.backtrace) : {}
      BoundedLoops.rspec.emit(event, BoundedLoops.rspec_test(example).merge(failure)) if outermost?
    end
  end

  # Neither runner has been loaded yet, so each is patched as its definition begins.
  name_of = Module.instance_method(:name)
  TracePoint.new(:class) do |trace|
    case name_of.bind(trace.self).call
    when "Minitest" then trace.self.singleton_class.prepend(MinitestMain)
    when "RSpec::Core::Runner" then trace.self.prepend(RSpecRunner)
    end
  end.enable
end
`;

/** Ruby loads the hook from RUBYOPT, which cannot hold a path with a space. */
export async function askRuby(run: Run, { cwd }: GateContext, runner: string): Promise<Request | undefined> {
  const hook = path.join(run.folder, "report.rb");
  if (/\s/.test(hook)) return undefined;
  await writeFile(hook, HOOK);
  await writeFile(path.join(run.folder, "root.txt"), cwd);
  return { append: { RUBYOPT: `-r${hook}` }, narrows: true, report: await expectEvents(run, runner) };
}
