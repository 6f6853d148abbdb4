package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"fulcrum/samples"
)

func (a *app) samplesCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "samples [NAME]",
		Short:     "List the built-in data sets, or print one as CSV",
		Example:   "  fulcrum samples\n  fulcrum samples cars > cars.csv",
		Args:      atMostOne("sample"),
		ValidArgs: sampleNames(),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.listSamples()
			}
			sample, found := samples.Find(args[0])
			if !found {
				return fmt.Errorf("there is no sample named %s (`fulcrum samples` lists them)", args[0])
			}
			_, err := a.stdout.Write(sample.CSV())
			return err
		},
	}
}

func (a *app) listSamples() error {
	var names, descriptions []string
	for _, s := range samples.All() {
		names, descriptions = append(names, s.Name),
			append(descriptions, fmt.Sprintf("%s. [%s: %s]", s.Shows, s.Origin, s.Credit))
	}
	return a.printNamed(21, names, descriptions)
}
