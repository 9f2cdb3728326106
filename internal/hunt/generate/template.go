package generate

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed rewrites.txt
var rewritesText string

// A form is a word, a list in parentheses, or a choice among forms.
type form struct {
	word      string
	items     []form
	separator byte // of a choice
}

// A template is a line of rewrites.txt. An operation has one side.
type template struct {
	result byte
	sides  []form
}

// templates returns the operations and the rewrites.
var templates = sync.OnceValues(func() (operations, rewrites []template) {
	for line := range strings.Lines(rewritesText) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		t := template{result: line[0]}
		for side := range strings.SplitSeq(line[2:], " => ") {
			t.sides = append(t.sides, readChoice(&side, "/|"))
		}
		if len(t.sides) == 1 {
			operations = append(operations, t)
		} else {
			rewrites = append(rewrites, t)
		}
	}
	return operations, rewrites
})

// readChoice consumes a form. Earlier separators bind less tightly.
func readChoice(text *string, separators string) form {
	if separators == "" {
		return readPlain(text)
	}
	choice := form{separator: separators[0]}
	for more := true; more; *text, more = strings.CutPrefix(*text, separators[:1]) {
		choice.items = append(choice.items, readChoice(text, separators[1:]))
	}
	if len(choice.items) == 1 {
		return choice.items[0]
	}
	return choice
}

func readPlain(text *string) (f form) {
	if !strings.HasPrefix(*text, "(") {
		end := strings.IndexAny(*text+" ", " )|/")
		f.word, *text = (*text)[:end], (*text)[end:]
		return f
	}
	for (*text)[0] != ')' {
		*text = (*text)[1:]
		f.items = append(f.items, readChoice(text, "/|"))
	}
	*text = (*text)[1:]
	return f
}

// choose settles the choices at the top of a form.
func (f form) choose(bar, slash int) form {
	switch f.separator {
	case '|':
		return f.items[bar%len(f.items)].choose(bar, slash)
	case '/':
		return f.items[slash%len(f.items)].choose(bar, slash)
	}
	return f
}
