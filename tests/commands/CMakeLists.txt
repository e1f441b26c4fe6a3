jobdeck_tests(commands NEEDS jobdeck)
