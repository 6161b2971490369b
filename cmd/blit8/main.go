// Command blit8 shows the package at work, checks it on this CPU, and prepares
// art and tables for it. Run blit8 help for its subcommands.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
)

// A command is one subcommand.
type command struct {
	name, arguments, summary, help string
	// setUp declares the flags, and returns what to run once they are parsed.
	setUp func(flags *flag.FlagSet) action
}

// An action prints results to out. It returns the error that ends it, and passes
// to warn those that it goes on after.
type action func(args []string, out io.Writer, warn func(error)) error

var commands = []command{demoCommand, infoCommand, paletteCommand, convertCommand, tablesCommand}

// A usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// run returns the exit status: 2 for a bad command line, and 1 for any other failure.
func run(args []string, out, errOut io.Writer) int {
	report := func(err error) { fmt.Fprintln(errOut, "blit8:", err) }
	err := dispatch(args, out, report)
	if err == nil {
		return 0
	}
	report(err)
	if _, ok := errors.AsType[usageError](err); ok {
		return 2
	}
	return 1
}

func dispatch(args []string, out io.Writer, warn func(error)) error {
	isHelp := func(word string) bool { return slices.Contains([]string{"help", "-h", "-help", "--help"}, word) }
	if len(args) == 0 || isHelp(args[0]) {
		if len(args) > 1 && !isHelp(args[1]) {
			return dispatch([]string{args[1], "-h"}, out, warn)
		}
		fmt.Fprint(out, "Usage: blit8 COMMAND [flags]\n\n")
		for _, c := range commands {
			fmt.Fprintf(out, "  %-8s %s\n", c.name, c.summary)
		}
		fmt.Fprintln(out, "\nRun blit8 help COMMAND for its flags and examples.")
		return nil
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] })
	if i < 0 {
		return usagef("unknown command %q; see blit8 help", args[0])
	}
	c, flags := commands[i], flag.NewFlagSet(args[0], flag.ContinueOnError)
	act := c.setUp(flags)
	files, err := parse(flags, args[1:])
	switch {
	case err == flag.ErrHelp:
		fmt.Fprintf(out, "Usage: blit8 %s [flags]%s\n%s\n", c.name, c.arguments, c.help)
		flags.SetOutput(out)
		flags.PrintDefaults()
		return nil
	case err != nil:
		return usagef("%v; see blit8 help %s", err, c.name)
	case c.arguments == "" && len(files) > 0:
		return usagef("%s takes only flags, not %q", c.name, files[0])
	}
	return act(files, out, warn)
}

// parse lets flags come after file names too, and returns the names.
func parse(flags *flag.FlagSet, args []string) (files []string, err error) {
	flags.SetOutput(io.Discard)
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if used := len(args) - flags.NArg(); flags.NArg() == 0 || used > 0 && args[used-1] == "--" {
			return append(files, flags.Args()...), nil
		}
		files, args = append(files, flags.Arg(0)), flags.Args()[1:]
	}
	return files, nil
}
