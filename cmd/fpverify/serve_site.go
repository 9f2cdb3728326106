package main

import (
	"github.com/spf13/cobra"

	"fpverify/internal/teach/playground"
	"fpverify/internal/teach/site"
	"fpverify/internal/verdict"
)

const siteHelp = `site writes the playground and its lessons as plain files, which any static host can
serve. The folder must hold the verifier for browsers: unpack the site archive of
this release there, or in a checkout use scripts/site, which builds it and runs this.`

func newSiteCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:     "site FOLDER",
		Short:   "Write the playground, with your own lessons, as a static site",
		Long:    siteHelp,
		Example: "  fpverify site public_html/fp --lessons my-course/",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			all, added, err := loadLessons(folder)
			if err != nil {
				return err
			}
			// A browser has no solver, so the lessons must hold without one.
			p := &playground.Playground{Lessons: all, Schedule: playground.AtOnce(verdict.Options{Timeout: verdict.DefaultTimeout})}
			if err := audit(cmd.Context(), p, added); err != nil {
				return err
			}
			return site.Write(args[0], p.Catalog())
		},
	}
	cmd.Flags().StringVar(&folder, "lessons", "", lessonsUsage)
	must(cmd.MarkFlagDirname("lessons"))
	return cmd
}
