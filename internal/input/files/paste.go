package files

import (
	"fmt"
	"maps"
	"strings"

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
	fenced, inFunction, shared := false, false, settings{}
	for f := range fence.All(text) {
		switch fenced = true; {
		case inFunction && !isIR(f.Language, f.Code):
			return "", fmt.Errorf("line %d: this fence stands within a function, and is not marked as llvm", f.Line)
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
			for line := range strings.Lines(f.Code) {
				inFunction = staysInFunction(inFunction, line)
			}
		}
	}
	switch {
	case !fenced:
		return text, nil
	case code.lines > 0:
		return code.text.String(), groupLeftOut(text, code.text.String())
	}
	return diffs.text.String(), fault
}

// staysInFunction reports whether a function is open after a line, given whether one was before.
func staysInFunction(open bool, line string) bool {
	code := strings.TrimSpace(line)
	if strings.HasPrefix(code, "define ") || strings.HasPrefix(code, "}") {
		code, _, _ = strings.Cut(code, ";")
		return code[0] != '}' && !strings.HasSuffix(strings.TrimSpace(code), "}")
	}
	return open
}

// groupLeftOut refuses code that uses an attribute group which only the rest of the text defines.
func groupLeftOut(text, code string) error {
	outside, inside := ir.DefinedGroups(text), ir.DefinedGroups(code)
	if line, group := firstGroup(code, func(id string) bool { return outside[id] && !inside[id] }); line > 0 {
		return fmt.Errorf("line %d: the attributes #%s are defined outside the fences that are read", line, group)
	}
	return nil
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
		case !isNew && (line[0] == '@' || line[0] == '+') && inFunction,
			isNew && !inFunction && (code == "}" || strings.HasPrefix(code, "ret ") || strings.HasPrefix(code, "%") && !strings.Contains(code, " = type ")):
			return "", partial()
		case !strings.Contains(" +-@\n", line[:1]) && !strings.HasPrefix(line, `\ `) && (inFunction || isIR("", line)):
			return "", fmt.Errorf("line %d: this line of the diff has no mark; give the patched file", number)
		case isNew:
			inFunction = staysInFunction(inFunction, code)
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
	defined := ir.DefinedGroups(side)
	if line, group := firstGroup(side, func(id string) bool { return !defined[id] }); line > 0 {
		// It would be read as empty.
		return side, fmt.Errorf("line %d: this diff does not show the attributes #%s; give the patched file", first+line-1, group)
	}
	return side, nil
}

// firstGroup returns the first attribute group in the code that passes a test, and its line, or else 0.
func firstGroup(code string, test func(id string) bool) (number int, id string) {
	for line := range strings.Lines(code) {
		number++
		line, _, _ = strings.Cut(line, ";")
		for _, rest := range strings.Split(line, "#")[1:] {
			if id = rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]; id != "" && test(id) {
				return number, id
			}
		}
	}
	return 0, ""
}
