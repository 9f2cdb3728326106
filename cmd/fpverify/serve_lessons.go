package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/google/shlex"

	"fpverify/docs/lessons"
	"fpverify/internal/teach/lesson"
	"fpverify/internal/teach/playground"
)

const lessonsUsage = "add the lessons in this `folder`, once their claims are checked"

// loadLessons adds the lessons of a folder, if one is named, to those built in.
func loadLessons(folder string) (all, added []*lesson.Lesson, err error) {
	if all, err = lesson.Load(lessons.Files); err != nil || folder == "" {
		return all, nil, err
	}
	if added, err = lesson.Load(os.DirFS(folder)); err == nil && added == nil {
		err = errors.New("no Markdown file")
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the lessons in %s: %w", folder, err)
	}
	return lesson.Merge(all, added), added, nil
}

// audit returns every false claim of the lessons.
func audit(ctx context.Context, p *playground.Playground, list []*lesson.Lesson) (err error) {
	for _, l := range list {
		err = errors.Join(err, p.Audit(ctx, l, runQuoted))
	}
	return err
}

// runQuoted runs a command that a lesson quotes, within this process.
func runQuoted(ctx context.Context, command string) (string, error) {
	words, err := shlex.Split(command)
	if err != nil || len(words) < 2 || words[0] != "fpverify" || words[1] != "explain" {
		return "", errors.New("a console block may quote only `fpverify explain`; use a text block for other commands")
	}
	var output strings.Builder
	root := newRootCommand(false)
	root.SetArgs(doubleDashes(root, words[1:]))
	root.SetOut(&output)
	err = root.ExecuteContext(ctx)
	return output.String(), err
}
