//go:build !race

package blit8

func (*job) tellRaceDetector()                {}
func (*magnification) tellRaceDetector()      {}
func (*resampling) tellRaceDetector(int, int) {}
func (*cellJob) tellRaceDetector()            {}
