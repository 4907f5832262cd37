# Makes RSpec and minitest report each test. It is loaded before Bundler, so it may require no gem, not even json.
module GoalpostHook
  HERE = File.dirname(File.expand_path(__FILE__))
  NAME_OF = Module.instance_method(:name)
  TEST_FILE = %r{(_test|_spec|/test_[^/]*|rake_test_loader)\.rb\z}

  class Report
    def initialize(runner)
      @runner = runner
      @file = File.open(File.join(HERE, "..", "report-#{(Time.now.to_f * 1000).to_i}-#{Process.pid}-#{runner}.jsonl"), "ab")
      @file.sync = true
      write({})
    end

    def write(entry)
      @file.write("{#{entry.merge(runner: @runner).map { |key, value| "\"#{key}\":#{encode(value)}" }.join(",")}}\n")
    end

    # What the tests themselves start is not reported.
    def start
      ENV["GOALPOST_REPORTING"] = "#{ENV["GOALPOST_REPORTING"]}#{HERE}"
      write(unfinished: true)
    end

    # An object's address, as `inspect` shows it, differs from run to run.
    def test(titles, file, status)
      titles = titles.map { |title| text(title).gsub(/:0x\h{8,}/, "") }
      write(titles: titles, file: file && File.expand_path(file, ROOT), status: status)
    end

    private

    def text(value)
      value.to_s.dup.force_encoding("UTF-8").scrub
    end

    def encode(value)
      case value
      when Array then "[#{value.map { |item| encode(item) }.join(",")}]"
      when String then "\"#{text(value).gsub(/["\\\x00-\x1f]/) { |char| format("\\u%04x", char.ord) }}\""
      else value.nil? ? "null" : value.to_s
      end
    end
  end

  ROOT = Dir.pwd
  REPORTS = Hash.new { |reports, runner| reports[runner] = Report.new(runner) }

  module MinitestReporter
    def start
      GoalpostHook.has_started = true
      REPORTS["minitest"].start
      super
    end

    def record(result)
      status = result.skipped? ? "skipped" : result.passed? ? "passed" : "failed"
      owner = result.respond_to?(:klass) ? result.klass : result.class
      file, = result.source_location if result.respond_to?(:source_location)
      # A spec's number changes when another is put before it.
      REPORTS["minitest"].test([owner, result.name.to_s.sub(/\Atest_\d{4}_/, "")], file, status)
      super
    end

    def report
      REPORTS["minitest"].write(unfinished: false)
      super
    end
  end

  module RSpecReporter
    STATUSES = { example_passed: "passed", example_failed: "failed", example_pending: "skipped" }.freeze

    def notify(event, notification)
      report = REPORTS["rspec"]
      if event == :start
        report.start
        @goalpost_left = notification.count
      elsif event == :example_started
        @goalpost_title = GoalpostHook.title_of(notification.example.metadata)
      elsif STATUSES[event]
        example = notification.example
        titles = example.example_group.parent_groups.reverse.map(&:description) << @goalpost_title
        report.test(titles, example.metadata[:rerun_file_path], RSpec.configuration.dry_run? ? "skipped" : STATUSES[event])
        report.write(unfinished: false) if (@goalpost_left = @goalpost_left.to_i - 1).zero?
      end
      super
    end

    def notify_non_example_exception(error, context)
      file = context[/while loading (.*?)\.(?: - |$)/, 1]
      REPORTS["rspec"].write(broken: file ? file.sub(%r{\A\./}, "") : context)
      super
    end
  end

  class << self
    attr_accessor :has_started

    # RSpec names an example without a title by its last matcher or its line, and neither is stable. Its code is.
    def title_of(metadata)
      return metadata[:description] unless metadata[:description].to_s.empty?
      file, line = metadata[:block] && metadata[:block].source_location
      return "(unnamed)" unless file && File.file?(file)
      first, second = IO.binread(file).lines[line - 1, 2].map(&:strip)
      first =~ /(\bdo|\{)\z/ ? "#{first} #{second}" : first
    end

    # minitest runs nothing if a file does not load. That file is the outermost test on the stack, or the one that does not parse.
    def report_load_failure(error)
      error = error.cause || error if error.is_a?(SystemExit)
      return if error.nil? || (error.is_a?(SystemExit) && error.success?)
      files = [error.message[/\A(.+?\.rb):\d+/, 1], *Array(error.backtrace).map { |frame| frame[/\A.+?(?=:\d+)/] }]
      own = files.compact.map { |file| File.expand_path(file, ROOT) }.select { |file| file.start_with?("#{ROOT}/") }
      own = own.grep_v(%r{/(vendor|bin)/})
      REPORTS["minitest"].write(broken: own.grep(TEST_FILE).last || own.last || "minitest")
    end

    def watch
      TracePoint.new(:end) do |point|
        case NAME_OF.bind(point.self).call
        when "Minitest::CompositeReporter" then point.self.prepend(MinitestReporter)
        when "RSpec::Core::Reporter" then point.self.prepend(RSpecReporter)
        end
      end.enable

      pid = Process.pid
      at_exit do
        next if has_started || pid != Process.pid || REPORTS.key?("rspec") || defined?(Test::Unit)
        next unless TEST_FILE =~ "/#{$PROGRAM_NAME}" || $LOADED_FEATURES.any? { |file| file.end_with?("/minitest/autorun.rb") }
        REPORTS["minitest"] if $PROGRAM_NAME.end_with?("rake_test_loader.rb")
        report_load_failure($!)
      end
    end
  end

  watch unless ENV["GOALPOST_REPORTING"].to_s.b.include?(HERE.b)
end
