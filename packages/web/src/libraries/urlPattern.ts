import { URLPattern } from 'urlpattern-polyfill/urlpattern';

export default (): unknown => URLPattern;
