package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"quince"
	"quince/cache"
	"quince/measure"
	"quince/profile"
)

func profileCommand() *cobra.Command {
	var o quince.Options
	var output, only string
	command := programCommand("profile", "Run a program and record what it does, for --profile", &o, func(_ *cobra.Command, p measure.Program) error {
		if output == "" {
			output = programName(p.Entry) + ".profile.json"
		}
		all, err := profile.Read(output)
		if errors.Is(err, fs.ErrNotExist) {
			all = profile.New()
		} else if err != nil {
			return err
		}
		recorded, status, err := measure.Profile(p, os.Stdin, os.Stdout, os.Stderr)
		if err != nil {
			return err
		}
		if only != "" {
			maps.DeleteFunc(recorded.Packages, func(name string, _ profile.Package) bool { return !strings.HasPrefix(name, only+"@") })
			if len(recorded.Packages) == 0 {
				return fmt.Errorf("the program ran no code of a package called %s", only)
			}
		}
		all.Merge(recorded)
		if err := cache.Replace(output, all.Encode(), 0o666); err != nil {
			return err
		}
		os.Exit(status)
		return nil
	})
	command.Example = "  quince profile -o app.profile.json main.ts typical.txt\n  quince build main.ts --profile app.profile.json"
	command.Flags().StringVarP(&output, "output", "o", "", "the `file` to write, or to add this run to (default: ENTRY's name and .profile.json)")
	command.Flags().StringVar(&only, "package", "", "keep only what the npm package with this `name` did")
	return command
}
