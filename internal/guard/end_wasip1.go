package guard

func memoryGrew() {}
