jobdeck_tests(controller LINK jobdeck_wiring NEEDS jobdeck)
