package main
func (b bench) measureTour(int) error {return nil}
