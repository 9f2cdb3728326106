package files

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"fpverify/internal/input/fence"
	"fpverify/internal/ir"
)

// unwrap returns the IR in a Markdown text or a diff, and any other text as it is. All other lines
// are left blank, so that positions stay true. A fenced diff counts only where no fence holds IR.
func unwrap(text string) (string, error) {
	if isDiff(text) {
		return newSide(text, 1)
	}
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
		return text, nil
	}
	var code, diffs excerpts
	var fault error
	fenced, shared := false, settings{}
	for f := range fence.All(text) {
		switch fenced = true; {
		case f.Language == "diff" || f.Language == "patch" || isDiff(f.Code):
			side, err := newSide(outdent(f.Code, len(f.Margin)), f.Line+1)
			if err != nil && fault == nil {
				fault = err
			} else if isIR("", side) {
				diffs.add(f.Line, side)
			}
		case isIR(f.Language, f.Code):
			if err := shared.add(f); err != nil {
				return "", err
			}
			code.add(f.Line, f.Code)
		}
	}
	switch {
	case !fenced:
		return text, nil
	case code.lines > 0:
		return code.text.String(), nil
	}
	return diffs.text.String(), fault
}

// settings hold the attribute groups and target lines of the fences so far. The fences become one
// module, in which a second definition would change the meaning of the other fence's functions.
type settings map[string]string

func (s settings) add(f fence.Fence) error {
	if strings.Contains(f.Code, ir.Rule[2:]) {
		return nil // each part is a module of its own
	}
	own := settings{}
	for line := range strings.Lines(f.Code) {
		line, _, _ = strings.Cut(line, ";")
		name, value, _ := strings.Cut(strings.Join(strings.Fields(line), " "), " = ")
		if !strings.HasPrefix(name, "attributes #") && !strings.HasPrefix(name, "target ") {
			continue
		}
		if old, defined := s[name]; defined && old != value {
			return fmt.Errorf("line %d: this fence and an earlier one differ in their `%s`; give each as a file of its own", f.Line, name)
		}
		own[name] = value
	}
	maps.Copy(s, own)
	return nil
}

// excerpts hold some lines of a text in their places.
type excerpts struct {
	text  strings.Builder
	lines int
}

func (e *excerpts) add(after int, text string) {
	e.text.WriteString(strings.Repeat("\n", after-e.lines))
	e.text.WriteString(text)
	e.lines = after + strings.Count(text, "\n")
}

// isIR tells IR from the commands, C++ and output that a review also quotes.
func isIR(language, code string) bool {
	switch language {
	case "llvm", "ll", "llvm-ir", "ir":
		return true
	}
	for line := range strings.Lines(code) {
		switch word, _, _ := strings.Cut(strings.TrimSpace(line), " "); word {
		case "define", "declare", "attributes", "target":
			return true
		}
	}
	return false
}

func isDiff(text string) bool {
	text = strings.TrimLeft(text, " \t\n")
	for _, start := range []string{"diff --git ", "--- a/", "--- /dev/null", "@@ -", "+define ", "+declare ", "+; "} {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	return false
}

// outdent takes the indentation of a list item off each line.
func outdent(code string, width int) string {
	var text strings.Builder
	for line := range strings.Lines(code) {
		text.WriteString(line[min(width, len(line)-len(strings.TrimLeft(line, " "))):])
	}
	return text.String()
}

// newSide returns what a diff shows of its new file. A function that it shows in part is refused,
// since the lines that are left might pass for the whole.
func newSide(diff string, number int) (string, error) {
	var text strings.Builder
	inFunction, first := false, number
	partial := func() error {
		return fmt.Errorf("line %d: this diff shows only part of a function; give the patched file, or use `fpverify checks --since`", number)
	}
	for line := range strings.Lines(diff) {
		code := strings.TrimSpace(line[1:])
		switch isNew := line[0] == ' ' || line[0] == '+' && !strings.HasPrefix(line, "+++ "); {
		case !isNew && line[0] == '@' && inFunction,
			isNew && !inFunction && (code == "}" || strings.HasPrefix(code, "ret ") || strings.HasPrefix(code, "%") && !strings.Contains(code, " = type ")):
			return "", partial()
		case isNew:
			if strings.HasPrefix(code, "define ") || code == "}" {
				inFunction = !strings.HasSuffix(code, "}")
			}
			text.WriteString(" " + line[1:])
		default:
			text.WriteByte('\n')
		}
		number++
	}
	if number--; inFunction {
		return "", partial()
	}
	side := text.String()
	if strings.Count("\n"+diff, "\n+++ ") > 1 && (strings.Contains(side, "\n target ") || strings.Contains(side, "\n attributes #")) {
		return "", fmt.Errorf("line %d: the files of this diff would share their attribute groups and targets; give each patched file", first)
	}
	return side, hiddenGroup(side, first)
}

// hiddenGroup refuses a diff that does not show an attribute group, which would be read as empty.
func hiddenGroup(code string, number int) error {
	groups := func(line string) (words []string) {
		line, _, _ = strings.Cut(line, ";")
		return slices.DeleteFunc(strings.FieldsFunc(line, func(r rune) bool { return r != '#' && !unicode.IsDigit(r) }),
			func(word string) bool { return len(word) < 2 || word[0] != '#' })
	}
	defined := make(map[string]bool)
	for line := range strings.Lines(code) {
		if named := groups(line); len(named) > 0 && strings.HasPrefix(strings.TrimSpace(line), "attributes ") {
			defined[named[0]] = true
		}
	}
	for line := range strings.Lines(code) {
		for _, group := range groups(line) {
			if !defined[group] {
				return fmt.Errorf("line %d: this diff does not show the attributes %s; give the patched file", number, group)
			}
		}
		number++
	}
	return nil
}
