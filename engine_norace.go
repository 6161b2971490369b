//go:build !race

package blit8

func (*job) tellRaceDetector()                   {}
func (*magnification) tellRaceDetector()         {}
func (*resampling) tellRaceDetector(int)         {}
func (*stretching) tellRaceDetector(stretcher)   {}
func (*span) tellRaceDetector()                  {}
func (*tracing) tellRaceDetector(*patch, window) {}
func (*cellJob) tellRaceDetector()               {}
func (*batch) tellRaceDetector()                 {}
func (*stampJob) tellRaceDetector()              {}
func (*tileJob) tellRaceDetector(int, kernel)    {}
func (*comparison) tellRaceDetector()            {}
func (*survey) tellRaceDetector()                {}
