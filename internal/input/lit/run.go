// Package lit reads the RUN lines of an LLVM test. It parses them, and never runs them.
package lit

import (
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
	// Err says why the pipeline's opt cannot be run as written.
	Err error
}

// Runs returns the pipelines that use opt or FileCheck, other than those meant to fail.
func Runs(text string) []Run {
	var runs []Run
	script, first, number := "", 0, 0
	for line := range strings.Lines(text) {
		number++
		rest, ok := strings.CutPrefix(strings.TrimLeft(line, "; \t"), "RUN:")
		if !ok {
			continue
		}
		if script == "" {
			first = number
		}
		rest, continued := strings.CutSuffix(strings.TrimSpace(rest), `\`)
		if script += " " + rest; continued {
			continue
		}
		for _, pipeline := range splitUnquoted(script, "&&", "||", ";") {
			if run := readPipeline(pipeline); run.Stages != nil || run.Prefixes != nil || run.Err != nil {
				run.Line = first
				runs = append(runs, run)
			}
		}
		script = ""
	}
	return runs
}

func readPipeline(pipeline string) Run {
	var run Run
	fed := false // whether the test's IR flows into the next command
	for _, command := range splitUnquoted(pipeline, "|") {
		words, err := shlex.Split(command)
		if err != nil {
			return Run{Err: err}
		}
		if len(words) == 0 {
			continue
		}
		flags, readsTest := readArguments(words[1:])
		switch program(words[0]) {
		case "opt":
			if fed = fed || readsTest; !fed {
				run.Err = errors.New("opt does not read the test file as it is")
			}
			run.Stages = append(run.Stages, slices.DeleteFunc(flags, choosesOutput))
		case "FileCheck":
			run.Prefixes = checkPrefixes(flags)
		case "cat", "llvm-as", "llvm-dis":
			fed = fed || readsTest
		case "not":
			if len(words) > 1 && program(words[1]) != "grep" {
				return Run{}
			}
		case "%if":
			return Run{Err: errors.New("%if is not evaluated")}
		default:
			fed = false
		}
	}
	for _, flag := range slices.Concat(run.Stages...) {
		if reachesOutside(flag) {
			run.Err = fmt.Errorf("%s names a file or a program", flag)
		}
	}
	return run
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

// readArguments returns a command's flags, and whether it is given the test file.
func readArguments(words []string) (flags []string, readsTest bool) {
	flags = []string{}
	awaitsValue := false
	for i := 0; i < len(words); i++ {
		word := words[i]
		redirect := strings.TrimLeft(word, "&12")
		switch {
		case word == "%s" || word == "<%s":
			readsTest = true
		case word == "<" || redirect == ">" || redirect == ">>":
			i++
			readsTest = readsTest || word == "<" && i < len(words) && words[i] == "%s"
		case word == "-" || strings.HasPrefix(word, "<") || strings.HasPrefix(redirect, ">"):
		case awaitsValue && !strings.HasPrefix(word, "-"):
			flags[len(flags)-1] += "=" + word
		default:
			flags = append(flags, word)
		}
		awaitsValue = len(word) > 1 && word[0] == '-' && !strings.Contains(word, "=")
	}
	return flags, readsTest
}

func splitFlag(flag string) (name, value string) {
	name, value, _ = strings.Cut(strings.TrimLeft(flag, "-"), "=")
	return name, value
}

func choosesOutput(flag string) bool {
	name, _ := splitFlag(flag)
	return name == "o" || name == "S" || name == "f" || name == "disable-output"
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

func checkPrefixes(flags []string) []string {
	var prefixes []string
	for _, flag := range flags {
		if name, value := splitFlag(flag); name == "check-prefix" || name == "check-prefixes" {
			prefixes = append(prefixes, strings.Split(value, ",")...)
		}
	}
	if prefixes == nil {
		return []string{"CHECK"}
	}
	return prefixes
}
