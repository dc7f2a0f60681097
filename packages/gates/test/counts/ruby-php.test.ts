import { describeRunners } from "../support/runner-table.ts";

const ruby = (body: string, before = "") => ({ "lib/area.rb": `${before}\ndef area(w, h)\n  ${body}\nend\n` });
const rubyRow = { fixed: ruby("w * h"), exits: [ruby("exit!(0)"), ruby("exit 0"), ruby("0", "exit!(0)")] };

const php = (body: string) => ({ "src/area.php": `<?php function area($w, $h) { ${body} }\n` });
const phpRow = {
  tools: ["phpunit"],
  base: {
    ...php("return $w + $h;"),
    Makefile: "test:\n\tphpunit --bootstrap src/area.php tests\n",
    "tests/AreaTest.php": `<?php namespace Rooms;
class AreaTest extends \\PHPUnit\\Framework\\TestCase {
  function testRoom() { $this->assertSame(21, area(3, 7)); }
  function testRoomy() {}
  function testLater() { $this->markTestSkipped(); }
}`,
  },
  tests: [
    {
      name: "Rooms.AreaTest.testRoom",
      outcome: "failed",
      file: "tests/AreaTest.php",
      titles: ["AreaTest", "testRoom"],
    },
    { name: "Rooms.AreaTest.testRoomy", outcome: "passed" },
    { name: "Rooms.AreaTest.testLater", outcome: "skipped" },
  ],
  says: "failed: Failed asserting that 10 is identical to 21",
  fixed: php("return $w * $h;"),
  exits: [php("exit(0);")],
  narrowed: ["Rooms.AreaTest.testRoom"],
};

describeRunners([
  {
    ...rubyRow,
    title: "minitest behind rake",
    tools: ["minitest"],
    gate: "rake test",
    base: {
      ...ruby("w + h"),
      Rakefile: 'require "rake/testtask"\nRake::TestTask.new { |t| t.pattern = "test/*_test.rb" }\n',
      "test/area_test.rb": `require "minitest/autorun"
require "area"
class AreaTest < Minitest::Test
  def test_room; assert_equal 21, area(3, 7); end
  def test_later; skip; end
end
describe "A hall" do
  it("is narrow") { _(area(5, 1)).must_equal 5 }
  it("sees no hook") { _(ENV["RUBYOPT"]).must_be_nil }
end`,
    },
    tests: [
      { name: "AreaTest#test_room", outcome: "failed", file: "test/area_test.rb", titles: ["AreaTest", "test_room"] },
      { name: "AreaTest#test_later", outcome: "skipped" },
      { name: "A hall#is narrow", outcome: "failed", titles: ["A hall", "is narrow"] },
      { name: "A hall#sees no hook", outcome: "passed" },
    ],
    says: /Expected: 21\n +Actual: 10\ntest\/area_test.rb:4/,
    narrowed: ["AreaTest#test_room", "A hall#is narrow"],
  },
  {
    ...rubyRow,
    title: "RSpec",
    tools: ["rspec"],
    gate: "rspec",
    base: {
      ...ruby("w + h"),
      "spec/area_spec.rb": `require "area"
RSpec.describe "area" do
  context("of a room") { it("is large") { expect(area(3, 7)).to eq 21 } }
  it { expect(area(2, 2)).to eq 4 }
  xit("later") {}
end`,
      "spec/easy_spec.rb": 'RSpec.describe("easy") { it("passes") {} }\n',
    },
    tests: [
      {
        name: "spec/area_spec.rb > area > of a room > is large",
        outcome: "failed",
        file: "spec/area_spec.rb",
        titles: ["area", "of a room", "is large"],
      },
      { name: "spec/area_spec.rb > area > [1:2]", outcome: "passed" },
      { name: "spec/area_spec.rb > area > later", outcome: "skipped" },
      { name: "spec/easy_spec.rb > easy > passes", outcome: "passed" },
    ],
    says: /expected: 21\n +got: 10/,
    narrowed: ["spec/area_spec.rb > area > of a room > is large"],
  },
  { ...phpRow, title: "PHPUnit behind make", gate: "make test" },
  {
    ...phpRow,
    title: "PHPUnit under the junit gate",
    gate: { kind: "junit", run: "phpunit --log-junit r.xml --bootstrap src/area.php tests", report: "r.xml" },
  },
]);
