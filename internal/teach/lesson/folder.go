package lesson

import (
	"errors"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
)

// Load reads the lessons of a folder, in the order of their names. It passes over hidden files.
func Load(folder fs.FS) ([]*Lesson, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	var lessons []*Lesson
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".md") || strings.EqualFold(name, "README.md") || strings.HasPrefix(name, ".") || entry.IsDir() {
			continue
		}
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		l, err := parse(name, data)
		if err != nil {
			return nil, err
		}
		// The first keeps the short name, so that next week's file moves no link and no progress.
		taken := func(other *Lesson) bool { return other.ID == l.ID }
		if slices.ContainsFunc(lessons, taken) {
			l.ID = strings.TrimSuffix(name, ".md")
		}
		if slices.ContainsFunc(lessons, taken) {
			return nil, errors.New(name + ": another lesson has this name after its number; rename one")
		}
		l.attach(folder)
		lessons = append(lessons, l)
	}
	return lessons, nil
}

// Merge adds lessons to others, in the order of their file names. One of the same ID replaces its like.
func Merge(lessons, added []*Lesson) []*Lesson {
	all := slices.DeleteFunc(slices.Clone(lessons), func(l *Lesson) bool {
		return slices.ContainsFunc(added, func(other *Lesson) bool { return other.ID == l.ID })
	})
	all = append(all, added...)
	slices.SortStableFunc(all, func(a, b *Lesson) int { return strings.Compare(a.File, b.File) })
	return all
}

// attach reads the files of the folder to which the prose links. No other file is ever published.
func (l *Lesson) attach(folder fs.FS) {
	prose := []string{l.Exercise.Question, l.Exercise.Solution, l.Exercise.Closing}
	for _, part := range l.Parts {
		prose = append(prose, part.Markdown)
	}
	l.Attachments = map[string][]byte{}
	for _, destination := range destinations(strings.Join(prose, "\n")) {
		address, err := url.Parse(destination)
		if err != nil || address.Scheme != "" || address.Host != "" {
			continue
		}
		name := path.Clean(address.Path)
		if strings.HasSuffix(name, ".md") || strings.Contains("/"+name, "/.") {
			continue
		}
		if data, err := fs.ReadFile(folder, name); err == nil {
			l.Attachments[name] = data
		}
	}
}

// destinations finds what follows "](" or "]:" in Markdown, as links and images do.
func destinations(markdown string) (all []string) {
	for _, rest := range strings.Split(strings.ReplaceAll(markdown, "]:", "]("), "](")[1:] {
		rest = strings.TrimSpace(rest)
		if enclosed, ok := strings.CutPrefix(rest, "<"); ok {
			rest, _, _ = strings.Cut(enclosed, ">")
		} else if end := strings.IndexAny(rest, ") \n"); end >= 0 {
			rest = rest[:end]
		}
		all = append(all, rest)
	}
	return all
}
