jobdeck_tests(core LINK rapidcheck)
