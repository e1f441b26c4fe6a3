jobdeck_tests(launch NEEDS jobdeck)
