// Package lit reads the RUN lines of an LLVM test. It parses them, and never runs them.
package lit

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/google/shlex"
)

// A Run is one pipeline of a RUN line.
type Run struct {
	Line int
	// Stages holds the flags of each opt that the test file goes through, without input and output.
	// A flag's value is joined to it by "=".
	Stages [][]string
	// Prefixes are FileCheck's, or nil where the pipeline has no FileCheck.
	Prefixes []string
	// Comments are the prefixes of the lines that FileCheck skips.
	Comments []string
	// Denials are the patterns of --implicit-check-not.
	Denials []string
	// Err says why the pipeline's opt cannot be run as written.
	Err error
	// Foreign says why FileCheck's directives are not about the test as it is written, or is nil.
	Foreign error
}

// Runs returns the pipelines that use opt or FileCheck, other than those meant to fail.
func Runs(text string) []Run {
	var runs []Run
	written := make(map[string]flow)
	for _, c := range commands(text) {
		for _, pipeline := range splitUnquoted(c.text, "&&", "||", ";") {
			if run := readPipeline(pipeline, written); run.Stages != nil || run.Prefixes != nil || run.Err != nil {
				run.Line = c.line
				runs = append(runs, run)
			}
		}
	}
	return runs
}

// A flow is what a pipe or a temporary file holds.
type flow struct {
	// isTest is set for the test's IR, after the stages.
	isTest bool
	stages [][]string
}

// readPipeline follows the test through a pipeline, and notes what that writes to temporary files.
func readPipeline(pipeline string, written map[string]flow) Run {
	var run Run
	var piped flow
	for _, command := range splitUnquoted(pipeline, "|") {
		words, err := shlex.Split(command)
		if err != nil {
			return Run{Err: err, Foreign: err}
		}
		if words = withoutEnv(words); len(words) == 0 {
			continue
		}
		name := program(words[0])
		args := readArguments(words[1:])
		switch {
		case name == "cp" && len(words) == 3:
			args.input, args.output = words[1], words[2]
		case name == "tee":
			written[args.operand] = piped
		case name != "FileCheck": // whose operand holds the directives
			args.input = cmp.Or(args.input, args.operand)
		}
		if args.input == "%s" {
			piped = flow{isTest: true}
		} else if args.input != "" {
			piped = written[args.input]
		}
		switch name {
		case "opt":
			if !piped.isTest {
				run.Err = errors.New("opt does not read the test file as it is")
			}
			piped.stages = append(slices.Clip(piped.stages), args.flags)
			run.Stages = piped.stages
		case "FileCheck":
			run.readCheck(args, piped)
		case "cat":
			if len(args.flags) > 0 || args.operands > 1 {
				piped = flow{}
			}
		case "cp", "tee", "llvm-as", "llvm-dis":
			if (Run{Stages: [][]string{args.flags}}).Flag("data-layout") != "" {
				piped = flow{}
			}
		case "not":
			if len(words) > 1 && program(words[1]) != "grep" {
				return Run{}
			}
		case "%if":
			err := errors.New("%if is not evaluated")
			return Run{Err: err, Foreign: err}
		default:
			if slices.ContainsFunc(args.flags, editsInPlace) {
				clear(written)
			}
			if piped = (flow{}); strings.HasPrefix(name, "%") {
				run.Err = fmt.Errorf("%s is not defined in the test", name)
			}
		}
		if args.appends {
			piped = flow{}
		}
		if args.output != "" {
			written[args.output], piped = piped, flow{}
		}
	}
	for _, flag := range slices.Concat(run.Stages...) {
		if reachesOutside(flag) {
			run.Err = fmt.Errorf("%s names a file or a program", flag)
		}
	}
	return run
}

// editsInPlace knows the flag by which sed and perl change their input.
func editsInPlace(flag string) bool {
	name, _ := splitFlag(flag)
	return name == "i" || name == "pi" || name == "in-place" || strings.HasPrefix(name, "i.")
}

func (r *Run) readCheck(args arguments, input flow) {
	r.Prefixes, r.Comments = listFlag(args.flags, "check-prefix", "CHECK"), listFlag(args.flags, "comment-prefix", "COM", "RUN")
	var unknown string
	for _, flag := range args.flags {
		switch name, value := splitFlag(flag); name {
		case "implicit-check-not":
			r.Denials = append(r.Denials, value)
		case "check-prefix", "check-prefixes", "comment-prefix", "comment-prefixes", "allow-unused-prefixes", "allow-empty",
			"allow-deprecated-dag-overlap", "enable-var-scope", "strict-whitespace", "match-full-lines", "color", "v", "vv":
		default:
			if !strings.HasPrefix(name, "D") && !strings.HasPrefix(name, "dump-input") {
				unknown = flag
			}
		}
	}
	switch {
	case args.operand != "%s":
		r.Foreign = errors.New("FileCheck takes its directives from another file")
	case unknown != "":
		r.Foreign = fmt.Errorf("FileCheck's %s is not followed", unknown)
	case !input.isTest:
		r.Foreign = errors.New("FileCheck does not read what opt makes of the test")
	default:
		r.Stages = input.stages
	}
}

// withoutEnv drops "env", its options, and the variables that are set for a command.
func withoutEnv(words []string) []string {
	for len(words) > 0 && (program(words[0]) == "env" || strings.HasPrefix(words[0], "-") || strings.Contains(words[0], "=")) {
		if words[0] == "-u" && len(words) > 1 {
			words = words[1:]
		}
		words = words[1:]
	}
	return words
}

// program returns a command's name without its folder and release, so "opt" for /bin/opt-22.
func program(word string) string {
	return strings.TrimRight(path.Base(word), "-0123456789")
}

// splitUnquoted splits a script at each separator that stands outside quotes.
func splitUnquoted(script string, separators ...string) []string {
	var parts []string
	start, quote := 0, byte(0)
	for i := 0; i < len(script); i++ {
		switch c := script[i]; {
		case c == '\\' && quote != '\'':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '\'' || c == '"':
			quote = c
		default:
			if n := slices.IndexFunc(separators, func(s string) bool { return strings.HasPrefix(script[i:], s) }); n >= 0 {
				parts = append(parts, script[start:i])
				start = i + len(separators[n])
				i = start - 1
			}
		}
	}
	return append(parts, script[start:])
}

// arguments are those of one command.
type arguments struct {
	// flags leave out those that choose the input or the output.
	flags []string
	// The files: the operand is the test or a temporary file; input and output are named by a
	// redirection or a flag.
	operand, input, output string
	// operands counts the test, temporary files and "-"; appends is set by ">>".
	operands int
	appends  bool
}

func readArguments(words []string) arguments {
	args := arguments{flags: []string{}}
	awaitsValue := false
	for i := 0; i < len(words); i++ {
		word := words[i]
		valueAfter := func(mark string) string {
			_, value, _ := strings.Cut(word, mark)
			if value = strings.TrimPrefix(value, ">"); value == "" && i+1 < len(words) {
				i, value = i+1, words[i+1]
			}
			return strings.TrimPrefix(value, "-") // which is the pipe
		}
		name, _ := splitFlag(word)
		isFlag, takesValue := len(word) > 1 && word[0] == '-', false
		switch redirect := strings.TrimLeft(word, "&12"); {
		case strings.HasPrefix(word, "<"):
			args.input = valueAfter("<")
		case strings.HasPrefix(redirect, ">"):
			if file := valueAfter(">"); word[0] != '2' && !strings.HasPrefix(file, "&") {
				args.output, args.appends = file, strings.HasPrefix(redirect, ">>")
			}
		case isFlag && name == "o":
			args.output = valueAfter("=")
		case isFlag && name == "input-file":
			args.input = valueAfter("=")
		case word == "-":
			args.operands++
		case isFlag && (name == "S" || name == "f" || name == "disable-output"):
		case word == "%s", strings.HasPrefix(word, "%t") && (!awaitsValue || !reachesOutside(args.flags[len(args.flags)-1])):
			args.operand, args.operands = word, args.operands+1
		case awaitsValue && !isFlag:
			args.flags[len(args.flags)-1] += "=" + word
		default:
			args.flags, takesValue = append(args.flags, word), isFlag && !strings.Contains(word, "=")
		}
		awaitsValue = takesValue
	}
	return args
}

func splitFlag(flag string) (name, value string) {
	name, value, _ = strings.Cut(strings.TrimLeft(flag, "-"), "=")
	return name, value
}

// reachesOutside knows the flags by which opt loads code, starts a program or uses another file.
// A test under review is not trusted with them.
func reachesOutside(flag string) bool {
	name, _ := splitFlag(flag)
	return !strings.HasPrefix(flag, "-") || name == "load" || strings.Contains(flag, "%") ||
		slices.ContainsFunc(strings.Split(name, "-"), func(word string) bool {
			switch word {
			case "plugin", "exec", "output", "file", "filename", "path", "dir", "directory", "dump", "dot", "summary":
				return true
			}
			return false
		})
}

// listFlag returns the values of a flag of FileCheck, which has a plural too.
func listFlag(flags []string, singular string, otherwise ...string) []string {
	var values []string
	for _, flag := range flags {
		if name, value := splitFlag(flag); name == singular || name == singular+"es" {
			values = append(values, strings.Split(value, ",")...)
		}
	}
	if values == nil {
		return otherwise
	}
	return values
}
