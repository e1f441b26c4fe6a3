jobdeck_tests(models LINK jobdeck_models jobdeck_remote rapidcheck)
