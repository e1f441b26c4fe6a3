jobdeck_tests(script LINK jobdeck_script rapidcheck)
