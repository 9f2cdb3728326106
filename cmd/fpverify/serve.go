package main

import (
	"context"
	"fmt"
	"net"
	"runtime"

	"github.com/spf13/cobra"

	"fpverify/internal/teach/link"
	"fpverify/internal/teach/playground"
	"fpverify/internal/teach/server"
	"fpverify/smt"
)

const serveHelp = `serve starts the playground: two editors with a verdict as you type, counterexamples
as pictures of bits, and lessons on LLVM's NaN rules. The page loads nothing from the
network. It listens on this machine only, unless --listen says otherwise.`

const serveExample = `  fpverify serve
  fpverify serve --listen :8754 --allow-host lab.example.edu --lessons my-course/`

type serveCommand struct {
	config         server.Config
	solver         smt.Config
	listen, folder string
}

func newServeCommand() *cobra.Command {
	c := &serveCommand{config: server.Config{Cores: runtime.GOMAXPROCS(0), Timeout: playground.DefaultTimeout}}
	cmd := &cobra.Command{
		Use:               "serve",
		Short:             "Start the playground and its lessons, for a browser",
		Long:              serveHelp,
		Example:           serveExample,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              c.execute,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.listen, "listen", link.DefaultHost, "`address` and port; without an address, every interface")
	flags.StringArrayVar(&c.config.Hosts, "allow-host", nil, "a `name` by which browsers reach this server; may be repeated")
	flags.StringVar(&c.folder, "lessons", "", lessonsUsage)
	flags.Var(positiveDuration(&c.config.Timeout), "timeout", "time limit for each check")
	flags.VarP(count(c.config.Cores, 1, maxJobs, func(n int) { c.config.Cores = n }), "jobs", "j", "cores to use")
	flags.StringVar(&c.solver.Command, "solver", "", "z3, cvc5, bitwuzla, or any `command` that reads SMT-LIB")
	return cmd
}

func (c *serveCommand) execute(cmd *cobra.Command, _ []string) error {
	host, _, err := net.SplitHostPort(c.listen)
	if err != nil {
		return fmt.Errorf("--listen takes ADDRESS:PORT or :PORT: %w", err)
	}
	c.config.Hosts, c.solver.Workers = append(c.config.Hosts, host), c.config.Cores
	pool := smt.NewPool(c.solver)
	defer pool.Close()
	c.config.Solver = pool
	s, err := c.newServer(cmd.Context())
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", c.listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	greeting := fmt.Sprintf("The playground is at http://%s/", listener.Addr())
	if address := listener.Addr().(*net.TCPAddr); address.IP.IsUnspecified() {
		greeting = fmt.Sprintf("The playground is at http://localhost:%d/, and on that port of every address of this machine", address.Port)
	}
	if err := printLines(cmd, []string{greeting}); err != nil {
		return err
	}
	return s.Serve(cmd.Context(), listener)
}

// newServer has the built-in lessons and those of the folder, whose claims it checks.
func (c *serveCommand) newServer(ctx context.Context) (*server.Server, error) {
	all, added, err := loadLessons(c.folder)
	if err != nil {
		return nil, err
	}
	c.config.Lessons = all
	s := server.New(c.config)
	return s, audit(ctx, &s.Playground, added)
}
