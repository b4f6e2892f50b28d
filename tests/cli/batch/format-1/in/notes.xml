<notes/>
