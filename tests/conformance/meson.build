test('conformance runner', find_program('python3'), args: files('test_run.py'))
