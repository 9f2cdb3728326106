package lit

import (
	"slices"
	"strings"
)

// A command is a RUN line with its continuations, after the test's own substitutions.
type command struct {
	line int
	text string
}

// maxCommand ends the growth of substitutions that are built from each other.
const maxCommand = 1 << 20

type substitution struct{ name, value string }

// commands reads a test's directives as lit does: the first keyword counts, wherever it stands in a line.
func commands(text string) (list []command) {
	var defined []substitution // the latest first, so that it may use the others
	var open command
	number := 0
	for line := range strings.Lines(text) {
		number++
		keyword, rest := keywordIn(line)
		rest = strings.TrimRight(rest, " \t\r\n")
		switch keyword {
		case "END.":
			if rest == "" {
				return list
			}
			continue
		case "RUN:":
		case "DEFINE:", "REDEFINE:":
			open.text, rest = strings.TrimRight(open.text, " \t"), " "+strings.TrimLeft(rest, " \t")
		default:
			continue
		}
		if open.line == 0 {
			open.line = number
		}
		rest, continued := strings.CutSuffix(rest, `\`)
		if open.text += rest; continued && len(open.text) < maxCommand {
			continue
		}
		name, value, _ := strings.Cut(open.text, "=")
		s := substitution{strings.TrimSpace(name), strings.TrimSpace(value)}
		switch old := slices.IndexFunc(defined, func(d substitution) bool { return d.name == s.name }); {
		case keyword == "RUN:":
			list = append(list, command{open.line, substitute(open.text, defined)})
		case keyword == "REDEFINE:" && old >= 0:
			defined[old] = s
		case strings.HasPrefix(s.name, "%{"):
			defined = slices.Insert(defined, 0, s)
		}
		open = command{}
	}
	return list
}

func keywordIn(line string) (keyword, rest string) {
	first := len(line)
	for _, k := range [...]string{"RUN:", "DEFINE:", "REDEFINE:", "END.", "XFAIL:", "REQUIRES:", "UNSUPPORTED:"} {
		if i := strings.Index(line, k); i >= 0 && i < first {
			first, keyword = i, k
		}
	}
	return keyword, line[first+len(keyword):]
}

func substitute(text string, defined []substitution) string {
	for _, s := range defined {
		if len(text)+strings.Count(text, s.name)*len(s.value) < maxCommand {
			text = strings.ReplaceAll(text, s.name, s.value)
		}
	}
	return text
}
