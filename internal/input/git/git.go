// Package git asks git which tests a range of commits touched, and what they held before.
package git

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fpverify/internal/input/files"
	"fpverify/internal/system/tool"
)

// A Change is a .ll file that differs between the ends of a range.
type Change struct {
	Path string
	git  repository
	name string // from the folder of git
	// base and tip are commits; an empty tip is the working tree.
	base, tip string
}

// Changes returns the changed .ll files at or below path. The range is "A", which ends in the working
// tree, or "A..B", or "A...B", which starts at the merge base. Without B, a range ends as "A" does.
func Changes(ctx context.Context, revisions, path string) ([]Change, error) {
	git, err := tool.At("git")
	if err != nil {
		return nil, err
	}
	// The path may exist only in a commit, so git runs in the nearest folder that is there.
	repo, pattern := repository{git, filepath.Clean(path)}, "."
	for !isFolder(repo.dir) && repo.dir != filepath.Dir(repo.dir) {
		repo.dir, pattern = filepath.Dir(repo.dir), filepath.Join(filepath.Base(repo.dir), pattern)
	}
	base, tip, err := repo.resolve(ctx, revisions)
	if err != nil {
		if shallow, _ := repo.run(ctx, "rev-parse", "--is-shallow-repository"); strings.TrimSpace(shallow) == "true" {
			err = fmt.Errorf("%w\nThis clone is shallow, and may lack the commit: deepen it with `git fetch --unshallow`, or `fetch-depth: 0` in GitHub Actions", err)
		}
		return nil, fmt.Errorf("--since %s: %w", revisions, err)
	}
	pattern = filepath.ToSlash(pattern)
	if _, missing := os.Stat(path); missing != nil {
		if listed, err := repo.run(ctx, "ls-tree", cmp.Or(tip, "HEAD"), "--", "./"+pattern); tip == "" || err != nil || listed == "" {
			return nil, missing
		}
	}
	names, err := repo.changed(ctx, base, tip, pattern)
	var changes []Change
	for _, name := range names {
		if name == pattern || filepath.Ext(name) == ".ll" {
			changes = append(changes, Change{filepath.Join(repo.dir, name), repo, "./" + name, base, tip})
		}
	}
	return changes, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Versions returns the file at both ends of the range. Before a new file, the text is empty.
func (c Change) Versions(ctx context.Context) (before, after files.File, err error) {
	if before, err = c.at(ctx, c.base); err != nil {
		return before, after, err
	}
	if c.tip == "" {
		after, err = files.Read(ctx, c.Path)
	} else {
		after, err = c.at(ctx, c.tip)
	}
	return before, after, err
}

func (c Change) at(ctx context.Context, commit string) (files.File, error) {
	file, name := files.File{Name: c.Path}, c.name
	listed, err := c.git.run(ctx, "ls-tree", commit, "--", name)
	if err != nil || listed == "" {
		return file, err
	}
	text, err := c.git.run(ctx, "cat-file", "blob", commit+":"+name)
	if err == nil {
		file.Text, err = files.Decode([]byte(text))
	}
	return file, err
}

type repository struct {
	git tool.Tool
	dir string
}

func (r repository) run(ctx context.Context, args ...string) (string, error) {
	out, err := r.git.Run(ctx, "", append([]string{"--literal-pathspecs", "-C", r.dir}, args...)...)
	return out.Stdout, err
}

func (r repository) commit(ctx context.Context, revision string) (string, error) {
	id, err := r.run(ctx, "rev-parse", "--verify", "--end-of-options", cmp.Or(revision, "HEAD")+"^{commit}")
	return strings.TrimSpace(id), err
}

func (r repository) resolve(ctx context.Context, revisions string) (base, tip string, err error) {
	from, to, _ := strings.Cut(revisions, "..")
	to, fromMergeBase := strings.CutPrefix(to, ".")
	if base, err = r.commit(ctx, from); err != nil {
		return "", "", err
	}
	if to != "" {
		if tip, err = r.commit(ctx, to); err != nil {
			return "", "", err
		}
	}
	if fromMergeBase {
		base, err = r.run(ctx, "merge-base", base, cmp.Or(tip, "HEAD"))
	}
	return strings.TrimSpace(base), tip, err
}

// changed lists the files that differ and still exist, untracked ones included.
func (r repository) changed(ctx context.Context, base, tip, pattern string) ([]string, error) {
	diff := []string{"diff", "--name-only", "-z", "--relative", "--no-renames", "--diff-filter=d", base}
	untracked := ""
	var err error
	if tip != "" {
		diff = append(diff, tip)
	} else if untracked, err = r.run(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--", pattern); err != nil {
		return nil, err
	}
	tracked, err := r.run(ctx, append(diff, "--", pattern)...)
	names := strings.FieldsFunc(tracked+untracked, func(r rune) bool { return r == 0 })
	slices.Sort(names)
	return slices.Compact(names), err
}
