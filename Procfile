worker: pullbrief run
