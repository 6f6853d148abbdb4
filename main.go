// Fulcrum is a terminal explorer for correlation and simple linear regression.
package main

import (
	"context"
	"os"

	"fulcrum/internal/cli"
	"fulcrum/internal/terminal"
)

func main() {
	terminal.RestoreTERM()
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
