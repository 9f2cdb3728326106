// Package lesson reads lessons: Markdown files whose code blocks make claims that can be checked,
// and which end in an exercise. docs/playground.md describes the format.
package lesson

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Lesson is one file.
type Lesson struct {
	File string `json:"file"`
	// ID is the file's name without its number, so that links survive a change of order.
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Parts    []Part   `json:"parts"`
	Exercise Exercise `json:"exercise"`
	// Attachments are the pictures and other files of its folder that the lesson links to, by path.
	Attachments map[string][]byte `json:"-"`
	// Transcripts are the commands that the lesson quotes, in any section.
	Transcripts []Transcript `json:"-"`
}

// A Part is some Markdown, or else a pair.
type Part struct {
	Markdown string `json:"markdown,omitempty"`
	Pair     *Pair  `json:"pair,omitempty"`
}

// A Task is what an exercise asks for, in the words of its heading.
type Task string

// The tasks.
const (
	Predict    Task = "predict the verdict"
	FindInput  Task = "find an input"
	MendSource Task = "mend the source"
	MendTarget Task = "mend the target"
)

// An Exercise is a question about a pair.
type Exercise struct {
	Task     Task   `json:"task"`
	Question string `json:"question"`
	Pair     Pair   `json:"pair"`
	// Solution is the Markdown that explains the answer; Answer is its first code block.
	Solution string `json:"solution"`
	Answer   string `json:"-"`
	// Closing is the Markdown that follows the answer.
	Closing string `json:"closing,omitempty"`
}

// Errorf returns an error about a line of the lesson.
func (l *Lesson) Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", l.File, line, fmt.Sprintf(format, args...))
}

// Pairs returns the pairs that the lesson shows before its exercise.
func (l *Lesson) Pairs() (pairs []*Pair) {
	for _, part := range l.Parts {
		if part.Pair != nil {
			pairs = append(pairs, part.Pair)
		}
	}
	return pairs
}

// A reader takes in a lesson block by block. Its section says what to do with the next one.
type reader struct {
	*Lesson
	section func(block) error
}

func parse(file string, data []byte) (*Lesson, error) {
	id := strings.TrimSuffix(file, ".md")
	if name := strings.TrimLeft(id, "0123456789-"); name != "" {
		id = name
	}
	r := &reader{Lesson: &Lesson{File: file, ID: id, Parts: []Part{}}}
	r.section = r.title
	blocks, err := split(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for _, b := range blocks {
		if b.language == "console" {
			r.Transcripts = append(r.Transcripts, transcripts(b)...)
		}
		if err := r.section(b); err != nil {
			return nil, r.Errorf(b.line, "%v", err)
		}
	}
	if r.Exercise.Answer == "" {
		return nil, fmt.Errorf("%s: a lesson ends in \"## Exercise: TASK\", a pair, and an answer in <details>", file)
	}
	return r.Lesson, nil
}

func (r *reader) title(b block) error {
	title, ok := strings.CutPrefix(b.text, "# ")
	if !ok && strings.TrimSpace(b.text) != "" {
		return errors.New(`a lesson starts with "# Title"`)
	}
	if ok {
		r.Title, r.section = strings.TrimSpace(title), r.body
	}
	return nil
}

func (r *reader) body(b block) error {
	if task, ok := strings.CutPrefix(b.text, "## Exercise:"); ok {
		r.Exercise.Task, r.section = Task(strings.ToLower(strings.TrimSpace(task))), r.question
		if tasks := []Task{Predict, FindInput, MendSource, MendTarget}; !slices.Contains(tasks, r.Exercise.Task) {
			return fmt.Errorf("an exercise is one of %q", tasks)
		}
		return nil
	}
	if b.language == "llvm" {
		pair, err := parsePair(b)
		if err == nil && len(pair.Claims) == 0 {
			err = errors.New(`a pair starts with its verdict, such as "; valid"`)
		}
		r.Parts = append(r.Parts, Part{Pair: &pair})
		return err
	}
	if len(r.Parts) == 0 || r.Parts[len(r.Parts)-1].Pair != nil {
		r.Parts = append(r.Parts, Part{})
	}
	r.Parts[len(r.Parts)-1].Markdown += b.text
	return nil
}

func (r *reader) question(b block) (err error) {
	switch x := &r.Exercise; {
	case b.language == "llvm":
		x.Pair, err = parsePair(b)
	case !strings.HasPrefix(b.text, "<details>"):
		x.Question += b.text
	case x.Pair.Source == "":
		err = errors.New("the exercise has no pair")
	default:
		r.section = r.solution
	}
	return err
}

func (r *reader) solution(b block) error {
	x := &r.Exercise
	if x.Answer == "" {
		x.Answer = strings.TrimSpace(b.code)
	}
	if rest, ends := strings.CutPrefix(b.text, "</details>"); ends && x.Answer != "" {
		x.Closing, r.section = rest, r.closing
	} else if !ends && !strings.HasPrefix(b.text, "<summary>") {
		x.Solution += b.text
	}
	return nil
}

func (r *reader) closing(b block) error {
	r.Exercise.Closing += b.text
	return nil
}
